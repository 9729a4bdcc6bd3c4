//! A whole game inside another program: three bots and a scripted player step through a round,
//! and the player gets advice.
//!
//! Run it with `cargo run --example game --no-default-features`.

use midnight_sim::{Advisor, Cup, Dice, Player, Position, Result, Round, Rules};

const YOUR_SEAT: usize = 2;

/// Stands in for an app's user, who keeps the qualifiers on sight and else the highest die.
fn your_keep(position: &Position<'_>) -> Dice {
    let (roll, missing) = (position.roll(), position.rules().missing(position.kept()));
    let qualifiers = Dice::from_faces(missing.faces().filter(|&face| roll.count(face) > 0));
    let highest = || Dice::from_faces(roll.faces().next_back());
    qualifiers.filter(|dice| !dice.is_empty()).or_else(highest).unwrap_or(roll)
}

/// Plays a round, and gives each seat's winnings.
fn play(seed: u64) -> Result<Vec<f64>> {
    let rules = Rules::default();
    let seats = [
        Some(Player::built_in("greedy")?),
        Some(Player::built_in("house")?),
        None,
        Some(Player::optimal()),
    ];
    let (advisor, mut cup) = (Advisor::new(rules.clone()), Cup::new(seed));
    let mut round = Round::new(&rules, seats.len())?;

    while let (Some(seat), Some(turn)) = (round.seat(), round.turn()) {
        let position = round.roll(cup.roll(turn.dice_to_roll()))?;
        let (name, keep) = match &seats[seat] {
            Some(bot) => (bot.label(), bot.draw(&position, &mut cup)?),
            None => ("you", your_keep(&position)),
        };
        println!("{name}: rolled {}, kept {keep}", position.roll());
        if seat == YOUR_SEAT {
            let advice = advisor.advise(&position)?;
            if let Some(yours) =
                advice.iter().find(|advice| advice.keep == keep && advice.loss > 0.0)
            {
                println!(
                    "  keeping {} wins {:.1} more rounds in 100",
                    advice[0].keep,
                    100.0 * yours.loss
                );
            }
        }
        if let Some(score) = round.keep(keep)? {
            println!("{name}: {score}\n");
        }
    }
    Ok(round.payouts().unwrap_or_default().iter().map(|payout| payout.net).collect())
}

fn main() -> Result<()> {
    println!("Winnings by seat: {:?}", play(1424)?);
    Ok(())
}

#[test]
fn one_seat_takes_the_other_three_antes() -> Result<()> {
    for seed in 0..20 {
        let mut nets = play(seed)?;
        nets.sort_by(f64::total_cmp);
        assert_eq!(nets, [-1.0, -1.0, -1.0, 3.0]);
    }
    Ok(())
}

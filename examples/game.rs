//! A whole game inside another program: three bots and a scripted player step through a round,
//! and the player gets advice.
//!
//! Run it with `cargo run --example game --no-default-features`.

use midnight_sim::{Advisor, Cup, Dice, Payout, Player, Position, Result, Round, Rules};

/// Who sits in a seat.
enum Seat {
    Bot(Player),
    You,
}

/// Stands in for an app's user, who keeps the qualifiers on sight and else the highest die.
fn your_keep(position: &Position<'_>) -> Dice {
    let roll = position.roll();
    let missing = position.rules().missing(position.kept());
    let mut faces: Vec<_> = missing.faces().filter(|&face| roll.count(face) > 0).collect();
    if faces.is_empty() {
        faces.extend(roll.faces().max());
    }
    Dice::from_faces(faces).unwrap_or(roll)
}

/// Names a better keep, if there was one.
fn coach(advisor: &Advisor, position: &Position<'_>, keep: Dice) -> Result<()> {
    let ranked = advisor.advise(position)?;
    let best = ranked[0].keep;
    let loss = ranked.iter().find(|advice| advice.keep == keep).map_or(0.0, |yours| yours.loss);
    if loss > 0.0 {
        println!("  keeping {best} wins {:.1} more rounds in 100", 100.0 * loss);
    }
    Ok(())
}

/// Plays a round, and gives each seat's payout.
fn play(seed: u64) -> Result<Vec<Payout>> {
    let rules = Rules::default();
    let seats = [
        Seat::Bot(Player::built_in("greedy")?),
        Seat::Bot(Player::built_in("casual:skill=30")?),
        Seat::You,
        Seat::Bot(Player::optimal()),
    ];
    let advisor = Advisor::new(rules.clone());
    let mut cup = Cup::new(seed);
    let mut round = Round::new(&rules, seats.len())?;

    while let (Some(seat), Some(turn)) = (round.seat(), round.turn()) {
        let position = round.roll(cup.roll(turn.dice_to_roll()))?;
        let (name, keep) = match &seats[seat] {
            // `casual` leaves its keeps to chance, so a bot draws with the cup.
            Seat::Bot(bot) => (bot.label(), bot.draw(&position, &mut cup)?),
            Seat::You => ("you", your_keep(&position)),
        };
        println!("{name}: rolled {}, kept {keep}", position.roll());
        if matches!(seats[seat], Seat::You) {
            coach(&advisor, &position, keep)?;
        }
        if let Some(score) = round.keep(keep)? {
            println!("{name}: {score}\n");
        }
    }
    Ok(round.payouts().unwrap_or_default())
}

fn main() -> Result<()> {
    for (seat, payout) in play(1424)?.iter().enumerate() {
        let verdict = if payout.won { "wins" } else { "loses" };
        println!("Seat {} {verdict}: {:+}", seat + 1, payout.net);
    }
    Ok(())
}

#[test]
fn one_seat_takes_the_other_three_antes() -> Result<()> {
    for seed in 0..20 {
        let payouts = play(seed)?;
        assert!(payouts.iter().all(|payout| payout.won == (payout.net > 0.0)));
        let mut nets: Vec<f64> = payouts.iter().map(|payout| payout.net).collect();
        nets.sort_by(f64::total_cmp);
        assert_eq!(nets, [-1.0, -1.0, -1.0, 3.0]);
    }
    Ok(())
}

//! The engine inside another program: a strategy written in Rust, and best play's advice.
//!
//! Run it with `cargo run --example embed --no-default-features`.

use midnight_sim::{Comparison, Dice, Face, Player, Position, Result, Rules, Score, Strategy};

/// Keeps one missing qualifier a roll, or else the highest die.
struct OneAtATime;

impl Strategy for OneAtATime {
    fn keep(&self, position: &Position<'_>) -> Dice {
        let missing = position.rules().missing(position.kept());
        let is_wanted = |face: Face| missing.count(face) > 0;
        let best = position.roll().faces().max_by_key(|&face| (is_wanted(face), face));
        Dice::from_faces(best).unwrap_or_default()
    }
}

fn main() -> Result<()> {
    let rules = Rules::default();
    let players = [Player::from_strategy("one at a time", OneAtATime), Player::optimal()];
    let comparison = Comparison::new(rules.clone()).against(Player::load("chase", &rules)?);
    for summary in comparison.seed(1).run(&players)? {
        let share = summary.win_share;
        if let (Some(simulated), Some(exact)) = (share.simulated, share.exact) {
            println!("{} wins {:.4} (exactly {exact:.4})", summary.strategy, simulated.value);
        }
    }

    let position = Position::new(&rules, Dice::NONE, "666632".parse()?)?;
    let keep = Player::optimal().keep(&position.with_target(Score::Points(23))?)?;
    println!("Against 23, best play keeps {keep} from {}.", position.roll());
    Ok(())
}

#[test]
fn the_example_runs() -> Result<()> {
    main()
}

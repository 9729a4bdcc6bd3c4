//! The engine inside another program: a strategy written in Rust, and best play's advice.
//!
//! Run it with `cargo run --example embed --no-default-features`.

use midnight_sim::{Comparison, Dice, Face, Player, Position, Result, Rules, Score, Strategy};

/// Keeps one missing qualifier a roll, or else the highest die.
struct OneAtATime;

impl Strategy for OneAtATime {
    fn keep(&self, position: &Position<'_>) -> Dice {
        let missing = position.rules().missing(position.kept());
        let worth = |&face: &Face| (missing.count(face) > 0, face);
        Dice::from_faces(position.roll().faces().max_by_key(worth)).unwrap_or_default()
    }
}

fn main() -> Result<()> {
    let rules = Rules::default();
    let players = [Player::from_strategy("one at a time", OneAtATime), Player::optimal()];
    let comparison = Comparison::new(rules.clone()).against(Player::load("chase", &rules)?);
    for summary in comparison.seed(1).run(&players)? {
        if let (Some(simulated), Some(exact)) =
            (summary.win_share.simulated, summary.win_share.exact)
        {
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

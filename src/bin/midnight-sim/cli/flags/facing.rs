//! The flags that say what a single turn faces.

use clap::Args;
use midnight_sim::{Comparison, Rules};

use crate::cli::inputs::Inputs;
use crate::cli::progress;
use crate::failure::Result;
use crate::report::commands::compare::Targets;

#[derive(Args)]
pub struct Facing {
    /// The opponent whose score is the target [default: chase; best-mean where low wins]
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,
    /// A fixed target instead: a score, bust, or none for solo play
    #[arg(long, value_name = "SCORE", conflicts_with = "against")]
    target: Option<String>,
}

impl Facing {
    pub fn targets(&self, inputs: &mut Inputs) -> Result<Targets> {
        if let Some(typed) = &self.target {
            let target = inputs.rules.read_target(typed)?;
            return Ok(target.map_or(Targets::Solo, Targets::Fixed));
        }
        let opponent = match &self.against {
            Some(argument) => inputs.player(argument)?,
            None => inputs.usual_opponent()?,
        };
        Ok(Targets::SetBy(opponent))
    }
}

/// A comparison whose turns face these targets.
pub fn comparison(rules: &Rules, targets: &Targets, seed: u64) -> Comparison {
    let solo = Comparison::new(rules.clone()).seed(seed).watch(progress::watch());
    match targets {
        Targets::Solo => solo,
        Targets::Fixed(target) => solo.target(*target),
        Targets::SetBy(opponent) => solo.against(opponent.clone()),
    }
}

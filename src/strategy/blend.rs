//! A crowd seen from outside: one play that behaves like "draw a member, then let it play".
//!
//! The dice already kept say something about who is playing. If `greedy` and `chase` are drawn
//! evenly, and `greedy` comes to hold 66 three times as often as `chase`, then the keeps from 66
//! are three parts `greedy`'s to one part `chase`'s. Weighted like that, the blend meets every
//! position exactly as often as the crowd does, and so has its odds and its leaks.

use super::{Choices, tidy_choices};
use crate::game::{Clock, Holding};
use crate::message::Result;

/// Each member's share of the turns, and its chance of reaching each holding as the clock sees it.
pub(crate) struct Blend(pub Clock, pub Vec<(f64, Vec<f64>)>);

impl Blend {
    /// `choices_of` is asked only about members who can come to `holding`, unless none can.
    pub fn choices(
        &self,
        holding: Holding,
        choices_of: impl Fn(usize) -> Result<Choices>,
    ) -> Result<Choices> {
        let place = self.0.sees(holding).index();
        let is_reached = self.1.iter().any(|(_, reach)| reach[place] > 0.0);
        let mut choices = Choices::new();
        for (member, (share, reach)) in self.1.iter().enumerate() {
            let part = share * if is_reached { reach[place] } else { 1.0 };
            if part > 0.0 {
                choices.extend(
                    choices_of(member)?.into_iter().map(|(keep, weight)| (keep, part * weight)),
                );
            }
        }
        tidy_choices(&mut choices);
        Ok(choices)
    }
}

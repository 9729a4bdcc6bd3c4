//! Tracing leaks back to the lines of a keep file.

use super::habit::OddDie;
use super::leak::Leak;
use crate::game::Rules;
use crate::player::Player;
use crate::work::parallel;

/// Gives each leak the line that kept a die too many, or else the last die. It reorders them.
pub(super) fn blame_lines(leaks: &mut [Leak], player: &Player, rules: &Rules) {
    leaks.sort_unstable_by_key(|leak| leak.situation);
    parallel::map(leaks.chunk_by_mut(|a, b| a.situation == b.situation), |leaks| {
        let reasons_for = player.reasons(rules, leaks[0].situation);
        for leak in leaks {
            let reasons = reasons_for(leak.from, leak.roll, leak.keep);
            let extra = OddDie::of(rules, leak.kept, leak.keep, leak.best).map(|odd| odd.face);
            let blamed = reasons.iter().rfind(|&&(face, _)| Some(face) == extra).or(reasons.last());
            leak.line = blamed.map(|&(_, line)| line);
        }
    });
}

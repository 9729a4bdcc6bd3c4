//! Any strategy as a decision table.

use super::form::Exported;
use super::policies::{policy_at, policy_everywhere};
use super::totals::reads_totals;
use crate::game::Game;
use crate::judge::Judge;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::{Player, forecast};
use crate::strategy::table;

/// About what a row with a weight takes, besides the dice kept and rolled.
const BYTES_A_ROW: usize = 28;

/// For every situation if that can be done, and else for those of the judged seat.
pub(super) fn export(player: &Player, judge: &Judge) -> Result<Exported> {
    let lacks_totals = reads_totals(player, judge)?;
    if lacks_totals && let Game::Contest { contest, .. } = judge.game {
        let label = quoted(player.label());
        return Err(Error::input(
            format!(
                "{label} reads the totals of a {}, but a decision table has none",
                contest.noun()
            ),
            "export it as `js` or `json`",
        ));
    }
    check_forecast(player, judge)?;
    let everywhere = match policy_everywhere(player, &judge.solver) {
        Err(Error::IllegalKeep { .. } | Error::TooCostly { .. }) => None,
        other => other?,
    };
    let complete = everywhere.is_some();
    let policy = match everywhere {
        Some(policy) => policy,
        None => policy_at(player, judge)?,
    };
    let text = table::export(&policy, &judge.table.rules)?;
    Ok(Exported { text, declarations: None, complete, lacks_totals })
}

/// A crowd's table has every keep of each of its members.
fn check_forecast(player: &Player, judge: &Judge) -> Result<()> {
    let rules = &judge.table.rules;
    let most_rows = table::SIZE_LIMIT.bytes() as usize / (rules.dice() + BYTES_A_ROW);
    for person in forecast::people(player) {
        if forecast::have_more_choices(&[person], rules, &judge.situations, most_rows)? {
            return Err(table::too_large());
        }
    }
    Ok(())
}

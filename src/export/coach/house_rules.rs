//! The house rules in plain words, for somebody who has never played.

use serde::Serialize;

use super::games::Games;
use crate::game::{Contest, Face, Rules, Score, Ties};
use crate::message::words::{counted, grouped, listed};

#[derive(Serialize)]
pub(super) struct Section {
    heading: &'static str,
    pub sentences: Vec<String>,
}

pub(super) fn in_words(rules: &Rules, games: &Games) -> Vec<Section> {
    let mut sections = vec![
        Section { heading: "A turn", sentences: turn(rules) },
        Section { heading: "Scoring", sentences: scoring(rules) },
        Section { heading: "A round", sentences: round(rules) },
    ];
    for offered in &games.contests {
        let heading = if offered.contest.goal().is_some() { "A race" } else { "A match" };
        sections.push(Section { heading, sentences: contest(rules, offered.contest) });
    }
    sections.push(Section { heading: "The advice", sentences: advice(rules, games) });
    sections
}

pub(super) fn turn(rules: &Rules) -> Vec<String> {
    let keep = if rules.must_keep() { "at least one" } else { "any of them or none" };
    let mut sentences = vec![format!(
        "Roll {} dice, keep {keep}, and roll the rest, until all are kept. A kept die stays kept.",
        rules.dice()
    )];
    if rules.leader_caps() {
        sentences.push("Nobody may take more rolls than the first player did.".to_owned());
    } else if rules.counts_rolls() {
        sentences.push(format!("You have at most {}.", counted(rules.most_rolls().into(), "roll")));
    }
    if rules.counts_rolls() {
        sentences.push("On your last roll you keep everything.".to_owned());
    }

    let has_qualifiers = !rules.qualifiers().is_empty();
    if rules.in_order() && has_qualifiers {
        let order: Vec<String> = rules.qualifiers().iter().map(Face::to_string).collect();
        let order = order.join(", then ");
        sentences.push(format!("To roll on, you must keep {order}, before any other die."));
    }
    if rules.together() {
        sentences.push("You can keep dice for their points only by keeping everything.".to_owned());
    }
    sentences
}

pub(super) fn scoring(rules: &Rules) -> Vec<String> {
    let mut sentences = Vec::new();
    let qualifiers = rules.qualifiers();
    if qualifiers.is_empty() {
        sentences.push("Your dice add up to your score.".to_owned());
    } else {
        let needed = listed(qualifiers.iter().map(|face| format!("a {face}")), "and");
        sentences.push(format!(
            "You need {needed} to qualify, and any other dice add up to your score. If you do not \
             qualify you bust, which is worse than any score."
        ));
    }

    let mut odd_faces = Vec::new();
    for face in Face::ALL.into_iter().filter(|&face| rules.value(face) != face.pips()) {
        odd_faces.push(format!("a {face} counts {}", rules.value(face)));
    }
    if !odd_faces.is_empty() {
        sentences.push(format!("For points, {}.", listed(odd_faces, "and")));
    }

    let better = if rules.low_wins() { "Lower" } else { "Higher" };
    sentences
        .push(format!("{better} is better, and {} is the best: midnight.", rules.best_score()));
    sentences
}

pub(super) fn round(rules: &Rules) -> Vec<String> {
    let stakes = if rules.loser_pays() {
        "Everybody takes one turn, and the worst score pays one ante to each of the others. So the \
         score to beat is the worst so far."
    } else {
        "Everybody puts in one ante and takes one turn. The best score takes the pot."
    };
    let mut sentences = vec![stakes.to_owned(), ties_in_a_round(rules).to_owned()];
    if rules.bust_pays() > 0 && !rules.qualifiers().is_empty() {
        let fine = counted(rules.bust_pays().into(), "more ante");
        sentences.push(format!("A bust puts {fine} in the pot."));
    }
    if rules.midnight_pays() != 1 {
        let antes = counted(rules.midnight_pays().into(), "ante");
        sentences.push(format!(
            "If just one player has midnight, the others pay {antes} each in place of 1."
        ));
    }
    sentences
}

fn ties_in_a_round(rules: &Rules) -> &'static str {
    match rules.ties_or(Ties::Playoff) {
        Ties::Playoff if rules.loser_pays() => "Those who tie for worst play off, to see who pays.",
        Ties::Split if rules.loser_pays() => "Those who tie for worst share the bill.",
        Ties::Earlier if rules.loser_pays() => "Of those who tie for worst, the last to roll pays.",
        Ties::Later if rules.loser_pays() => "Of those who tie for worst, the first to roll pays.",
        Ties::Playoff => "Those who tie for best play off, and nobody pays any more for that.",
        Ties::Split => "Those who tie for best split the pot.",
        Ties::Earlier => "Of those who tie for best, the first to roll wins.",
        Ties::Later => "Of those who tie for best, the last to roll wins.",
        Ties::Carry => "After a tie for best the pot stays, and everybody antes and plays again.",
    }
}

pub(super) fn contest(rules: &Rules, contest: Contest) -> Vec<String> {
    let end = match contest {
        Contest::Race { goal } => format!("The first to {} wins.", grouped(goal.into())),
        Contest::EqualTurns { goal, .. } => format!(
            "Once somebody reaches {}, those who have had a turn fewer take it, and the highest \
             total wins.",
            grouped(goal.into())
        ),
        Contest::Match { .. } => {
            let best = if rules.low_wins() { "lowest" } else { "highest" };
            format!("After the agreed number of rounds, the {best} total wins.")
        }
    };
    let mut sentences = vec![format!("Take turns, and add up your scores. {end}")];
    if contest.goal().is_some() {
        sentences.push("Whoever rolls the highest total with six dice starts.".to_owned());
    }
    if !rules.qualifiers().is_empty() {
        sentences.push(format!("A bust adds {}.", rules.to_number(Score::Bust)));
    }
    if !matches!(contest, Contest::Race { .. }) {
        sentences.push(level_totals(contest.ties()).to_owned());
    }
    sentences.push("Everybody puts in one ante, and the winner takes the pot.".to_owned());
    sentences
}

fn level_totals(ties: Ties) -> &'static str {
    match ties {
        Ties::Playoff => "Those who are level play off, with one turn each.",
        Ties::Earlier => "Of those who are level, the first to roll wins.",
        Ties::Later => "Of those who are level, the last to roll wins.",
        Ties::Split | Ties::Carry => "Those who are level split the pot.",
    }
}

fn advice(rules: &Rules, games: &Games) -> Vec<String> {
    let mut sentences = vec![
        "In a round, the chances suppose that everybody plays as well as can be, and that just one \
         player holds the score to beat."
            .to_owned(),
    ];
    if rules.ties().is_none() {
        sentences.push("They count a tie as an equal share for each who ties.".to_owned());
    }
    for offered in games.contests.iter().filter(|offered| offered.duel.is_some()) {
        let noun = offered.contest.noun();
        sentences.push(format!("In a {noun} of two, they are exact for players at their best."));
    }
    if !games.contests.is_empty() {
        sentences.push(
            "In any other game with totals they are an estimate, which supposes that everybody \
             plays for points from the next turn on."
                .to_owned(),
        );
    }
    sentences.extend(games.limits());
    sentences
}

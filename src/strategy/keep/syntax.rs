//! What a keep file is made of.

use std::ops::RangeInclusive;

use crate::game::{Face, Rules, Totals};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    /// The rule runs only if nothing has been kept from this roll.
    pub otherwise: bool,
    pub action: Action,
    pub condition: Option<Condition>,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Qualifiers,
    OneQualifier,
    Every(Face),
    One(Face),
    Any,
    Highest,
    Lowest,
    All,
    Stop,
}

impl Action {
    /// Whether there is a die on offer when the condition is tested.
    pub fn offers_dice(self) -> bool {
        !matches!(self, Self::All | Self::Stop)
    }
}

/// Something that is true or false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Flag(Flag),
    Chance(Chance),
    Compare(Number, Relation, Number),
    /// Both hold, or neither does.
    Same(Box<[Condition; 2]>),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
}

/// One appearance of `chance(P)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chance {
    /// Which of the file's appearances it is, from 0.
    pub index: u8,
    /// A literal or a parameter, from 0 to 100.
    pub percent: Number,
}

impl Condition {
    pub const ALWAYS: Self = Self::And(Vec::new());
    pub const NEVER: Self = Self::Or(Vec::new());

    pub fn chances(&self) -> Vec<&Chance> {
        match self {
            Self::Chance(chance) => vec![chance],
            _ => self.parts().iter().flat_map(Self::chances).collect(),
        }
    }

    /// The conditions that this one joins or negates.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Flag(_) | Self::Chance(_) | Self::Compare(..) => &[],
            Self::Same(pair) => &pair[..],
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::And(parts) | Self::Or(parts) => parts,
        }
    }

    pub fn each_name(&self, visit: &mut impl FnMut(Name)) {
        if let Self::Compare(left, _, right) = self {
            left.each_name(visit);
            right.each_name(visit);
        }
        for part in self.parts() {
            part.each_name(visit);
        }
    }

    pub fn uses(&self, wanted: fn(Name) -> bool) -> bool {
        let mut found = false;
        self.each_name(&mut |name| found |= wanted(name));
        found
    }

    pub fn tests(&self, flag: Flag) -> bool {
        *self == Self::Flag(flag) || self.parts().iter().any(|part| part.tests(flag))
    }

    /// How many names and numbers it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Flag(_) | Self::Chance(_) => 1,
            Self::Compare(left, _, right) => left.size() + right.size(),
            _ => self.parts().iter().map(Self::size).sum(),
        }
    }
}

/// Something that is a whole number. Sums are flat, so that long ones do not recurse.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Literal(i64),
    /// An index into the file's parameters.
    Param(usize),
    Name(Name),
    Negated(Box<Number>),
    Sum(Vec<Number>),
    Product(Vec<Number>),
}

impl Number {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Literal(_) | Self::Param(_) | Self::Name(_) => &[],
            Self::Negated(inner) => std::slice::from_ref(inner),
            Self::Sum(parts) | Self::Product(parts) => parts,
        }
    }

    fn each_name(&self, visit: &mut impl FnMut(Name)) {
        if let Self::Name(name) = self {
            visit(*name);
        }
        for part in self.parts() {
            part.each_name(visit);
        }
    }

    fn size(&self) -> usize {
        self.parts().iter().map(Self::size).sum::<usize>().max(1)
    }
}

/// A name for something that is true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    Qualified,
    BankWins,
    HasTarget,
}

impl Flag {
    pub const ALL: [Self; 3] = [Self::Qualified, Self::BankWins, Self::HasTarget];

    pub fn word(self) -> &'static str {
        match self {
            Self::Qualified => "qualified",
            Self::BankWins => "bank_wins",
            Self::HasTarget => "has_target",
        }
    }
}

/// A name for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Rolled,
    Taken,
    Left,
    Missing,
    Spare,
    Score,
    Bank,
    Die,
    Target,
    Need,
    After,
    RollNumber,
    RollsLeft,
    ToGo,
    RivalToGo,
    Lead,
    TurnsLeft,
    Showing(Face),
    Kept(Face),
}

impl Name {
    /// The names that take no face.
    pub const PLAIN: [Self; 11] = [
        Self::Rolled,
        Self::Taken,
        Self::Left,
        Self::Missing,
        Self::Spare,
        Self::Score,
        Self::Bank,
        Self::Die,
        Self::Target,
        Self::Need,
        Self::After,
    ];

    /// Names that a parameter may have too, since files had such parameters first.
    pub const UNRESERVED: [Self; 6] = [
        Self::RollNumber,
        Self::RollsLeft,
        Self::ToGo,
        Self::RivalToGo,
        Self::Lead,
        Self::TurnsLeft,
    ];

    /// Whether it tells how a race or a match stands.
    pub fn is_of_totals(self) -> bool {
        matches!(self, Self::ToGo | Self::RivalToGo | Self::Lead | Self::TurnsLeft)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Rolled => "rolled",
            Self::Taken => "taken",
            Self::Left => "left",
            Self::Missing => "missing",
            Self::Spare => "spare",
            Self::Score => "score",
            Self::Bank => "bank",
            Self::Die => "die",
            Self::Target => "target",
            Self::Need => "need",
            Self::After => "after",
            Self::RollNumber => "roll_number",
            Self::RollsLeft => "rolls_left",
            Self::ToGo => "to_go",
            Self::RivalToGo => "rival_to_go",
            Self::Lead => "lead",
            Self::TurnsLeft => "turns_left",
            Self::Showing(_) => "showing",
            Self::Kept(_) => "kept",
        }
    }

    /// No value outside this ever comes up.
    pub fn range(self, rules: &Rules) -> RangeInclusive<i64> {
        let dice = rules.dice() as i64;
        let qualifiers = rules.qualifiers().len() as i64;
        let points = i64::from(rules.most_points());
        match self {
            Self::Rolled | Self::Left => 1..=dice,
            Self::Taken => 0..=dice - 1,
            Self::Showing(_) | Self::Kept(_) => 0..=dice,
            Self::Missing => 0..=qualifiers,
            Self::Spare => 1 - qualifiers..=dice - qualifiers,
            Self::Score => 0..=60,
            Self::Bank | Self::Target => 0..=points + i64::from(rules.low_wins()),
            Self::Need => -61..=points + 1,
            Self::Die => 1..=6,
            Self::RollNumber => 1..=rules.most_rolls().into(),
            Self::RollsLeft => 0..=i64::from(rules.most_rolls()) - 1,
            Self::After => 0..=999,
            Self::ToGo | Self::RivalToGo => 0..=Totals::NONE.to_go.into(),
            Self::Lead => i16::MIN.into()..=i16::MAX.into(),
            Self::TurnsLeft => 0..=99,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub const ALL: [Self; 6] =
        [Self::Less, Self::AtMost, Self::Equal, Self::Unequal, Self::AtLeast, Self::Greater];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }

    /// The relation that holds where this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// The same relation with its sides swapped.
    pub fn swapped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::Unequal => Self::Unequal,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
        }
    }

    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

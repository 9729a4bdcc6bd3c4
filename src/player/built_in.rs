//! The players that come with the program, gathered from every kind.

use super::kinds::Form;
use super::reader::BuiltIn;

/// Each with its form, in the order that they were added.
pub(super) fn all() -> Vec<(Form, &'static BuiltIn)> {
    let mut all = Vec::new();
    for &form in Form::ALL {
        for built_in in form.reader().built_in {
            all.push((form, built_in));
        }
    }
    all.sort_by_key(|(_, built_in)| built_in.batch);
    all
}

pub(super) fn names() -> Vec<&'static str> {
    all().iter().map(|(_, built_in)| built_in.name).collect()
}

//! Finding the text that a name stands for: in `./strategies/`, built in, or at a path.

use std::path::{Path, PathBuf};

use super::built_in;
use super::kinds::Form;
use super::reader::{Claim, FileType, ShortName, has_extension};
use crate::message::Result;
use crate::strategy::table;
use crate::text::Text;

const FOLDER: &str = "strategies";

/// A strategy's text.
pub(super) struct Found {
    pub form: Form,
    pub text: Text,
    /// Its file, if it has one.
    pub path: Option<PathBuf>,
}

/// A file in `./strategies/` that has a short name.
pub(super) struct LocalFile {
    pub name: String,
    /// What its extension says.
    pub form: Form,
    pub file_type: &'static FileType,
    pub path: PathBuf,
}

/// A short name that is being looked for.
struct Wanted {
    lower_case: String,
    /// Set if an extension was taken off the name, as from `regulars.crowd`.
    form: Option<Form>,
}

impl Wanted {
    fn whole(name: &str) -> Self {
        Self { lower_case: name.to_lowercase(), form: None }
    }

    fn without_extension(name: &str) -> Self {
        let Some((stem, extension)) = name.rsplit_once('.') else { return Self::whole(name) };
        for (form, file_type) in file_types() {
            if file_type.short_name == ShortName::StemOrFileName && file_type.extension == extension
            {
                return Self { form: Some(form), ..Self::whole(stem) };
            }
        }
        Self::whole(name)
    }

    fn allows(&self, form: Form) -> bool {
        self.form.is_none_or(|wanted| wanted == form)
    }

    /// A file in the very case that was `typed` comes before one in another.
    fn local_file(&self, typed: &str) -> Option<PathBuf> {
        let mut files = local_files();
        files.retain(|file| self.allows(file.form));
        let exactly = files.iter().find(|file| file.name == typed);
        let in_any_case = files.iter().find(|file| file.name.to_lowercase() == self.lower_case);
        exactly.or(in_any_case).map(|file| file.path.clone())
    }

    fn built_in(&self, last_batch: u8) -> Option<Found> {
        let (form, built_in) = built_in::all().into_iter().find(|&(form, built_in)| {
            built_in.name == self.lower_case && built_in.batch <= last_batch && self.allows(form)
        })?;
        Some(Found { form, text: built_in.text.into(), path: None })
    }
}

/// Looks among the built-in strategies alone, and touches no file.
pub(super) fn find_built_in(name: &str) -> Option<Found> {
    Wanted::without_extension(name).built_in(u8::MAX)
}

/// Looks in `./strategies/`, among the built-in strategies, and then for a path from `folder`.
pub(super) fn find(name: &str, folder: &Path) -> Result<Option<Found>> {
    let path = folder.join(name);
    let exists = !name.is_empty() && path.exists();
    let wanted = if exists { Wanted::whole(name) } else { Wanted::without_extension(name) };
    if let Some(local) = wanted.local_file(name) {
        return read(local).map(Some);
    }
    let last_batch = if exists && path.is_file() { 1 } else { u8::MAX };
    if let Some(found) = wanted.built_in(last_batch) {
        return Ok(Some(found));
    }
    if exists { read(path).map(Some) } else { Ok(None) }
}

/// A file's text and its form, which the text settles where the name does not.
fn read(path: PathBuf) -> Result<Found> {
    // With an unknown extension it may be a decision table, the largest kind of file.
    let limit = by_extension(&path).map_or(table::SIZE_LIMIT, |(_, known)| known.size_limit);
    let text = Text::read(&path, limit)?;
    let mut form = Form::ALL[0];
    let mut strongest = Claim::No;
    for (claimant, file_type) in file_types() {
        let claim = (file_type.claim)(&path, text.as_str());
        if claim > strongest {
            form = claimant;
            strongest = claim;
        }
    }
    Ok(Found { form, text, path: Some(path) })
}

/// By name, and those of one name in the order of their forms.
pub(super) fn local_files() -> Vec<LocalFile> {
    let Ok(entries) = std::fs::read_dir(FOLDER) else { return Vec::new() };
    let mut files: Vec<_> =
        entries.flatten().filter_map(|entry| local_file(entry.path())).collect();
    files.sort_by_key(|file| (file.name.clone(), file.form as usize, file.path.clone()));
    files
}

fn local_file(path: PathBuf) -> Option<LocalFile> {
    let (form, file_type) = by_extension(&path)?;
    if file_type.short_name == ShortName::Never || !path.is_file() {
        return None;
    }
    let name = path.file_stem()?.to_str()?.to_owned();
    Some(LocalFile { name, form, file_type, path })
}

fn by_extension(path: &Path) -> Option<(Form, &'static FileType)> {
    file_types().find(|(_, file_type)| has_extension(path, file_type.extension))
}

/// The forms that have files.
fn file_types() -> impl Iterator<Item = (Form, &'static FileType)> {
    Form::ALL.iter().filter_map(|&form| Some((form, form.reader().file.as_ref()?)))
}

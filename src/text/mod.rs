//! Reading text files the way people really save them, and writing CSV.

pub(crate) mod csv_writer;
mod encoding;
mod file;
mod large_file;
mod tidying;

pub(crate) use file::{SizeLimit, Text};
pub(crate) use large_file::{LargeFile, Pieces};
pub(crate) use tidying::{plain_lines, tidy};

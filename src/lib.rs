//! Simulate, solve and tune strategies for the dice game Midnight (1-4-24).

#![allow(dead_code, unused_imports)]

mod error;
mod exact;
mod game;
mod sim;
mod strategy;
mod text;
mod words;
#[cfg(test)]
mod testing;

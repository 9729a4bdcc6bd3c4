mod advice;
mod chance;
mod house;
mod house_rules;
mod logs;
mod races;
mod rounds;
mod searches;

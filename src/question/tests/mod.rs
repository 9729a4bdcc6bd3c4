mod house;
mod house_rules;
mod races;
mod rounds;

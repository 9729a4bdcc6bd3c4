mod contests;
mod house;
mod house_rules;
mod rounds;

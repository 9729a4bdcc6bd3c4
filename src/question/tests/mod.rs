mod house;
mod house_rules;
mod rounds;

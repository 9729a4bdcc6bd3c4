mod advice;
mod chance;
mod house;
mod logs;
mod races;
mod rounds;
mod searches;

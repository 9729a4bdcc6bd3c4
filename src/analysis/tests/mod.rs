mod advice;
mod races;
mod rounds;
mod searches;

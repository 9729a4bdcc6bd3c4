mod advice;
mod chance;
mod races;
mod rounds;
mod searches;

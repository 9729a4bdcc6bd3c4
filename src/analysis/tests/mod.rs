mod advice;
mod chance;
mod logs;
mod races;
mod rounds;
mod searches;

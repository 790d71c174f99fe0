mod admiral;
mod baselines;
mod house;
mod streams;
mod table;

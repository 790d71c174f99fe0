mod admiral;
mod baselines;
mod house;
mod local_match;
mod sparring;
mod streams;

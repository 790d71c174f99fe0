//! Builds, each made once in a copy of the bot and kept in the cache.

mod c_family;
mod cache;
mod cargo;
mod cmake;
mod compiled;
mod csharp;
mod csproj;
mod custom;
mod folder;
mod java;
mod java_libraries;
mod key;
mod recipe;
mod typescript;

pub(crate) use cache::{cache_folder, open as open_cache};
pub(crate) use cargo::cargo;
pub(crate) use compiled::compile;
pub(crate) use custom::{declared, make, recoded};

//! Chance that is the same on every platform and in every release.
//!
//! Saved runs depend on these exact outputs, so no general-purpose crate decides them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A secret from which others are derived. A derived key reveals neither its parent nor its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key([u8; 32]);

impl Key {
    pub fn from_seed(seed: &str) -> Key {
        Key(blake3::derive_key("broadside seed 1", seed.as_bytes()))
    }

    pub fn derive(&self, label: &str) -> Key {
        Key(blake3::keyed_hash(&self.0, label.as_bytes()).into())
    }

    pub fn numbered(&self, label: &str, number: u64) -> Key {
        let mut hasher = blake3::Hasher::new_keyed(&self.0);
        // No text holds the byte 0xff, so these never meet the keys from `derive`.
        hasher.update(label.as_bytes()).update(&[0xff]);
        Key(hasher.update(&number.to_le_bytes()).finalize().into())
    }

    pub fn dice(&self) -> Dice {
        let (words, _) = self.0.as_chunks();
        Dice(std::array::from_fn(|at| u64::from_le_bytes(words[at])))
    }

    /// The `seed` and `secret` of a `start` message, from separate parts of this key.
    pub fn seed_and_secret(&self) -> (u32, String) {
        let [.., a, b, c, d] = self.0;
        let secret = blake3::Hash::from(self.0).to_hex()[..32].to_owned();
        (u32::from_le_bytes([a, b, c, d]) >> 1, secret)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&blake3::Hash::from(self.0).to_hex())
    }
}

impl From<Key> for String {
    fn from(key: Key) -> String {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = blake3::HexError;

    fn try_from(hex: String) -> Result<Key, Self::Error> {
        Ok(Key(blake3::Hash::from_hex(hex)?.into()))
    }
}

/// The generator xoshiro256++ of Blackman and Vigna. Fast, not secret: use one for each purpose.
#[derive(Clone, Debug)]
pub struct Dice([u64; 4]);

impl Dice {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (mixed_c, mixed_d) = (c ^ a, d ^ b);
        self.0 = [
            a ^ mixed_d,
            b ^ mixed_c,
            mixed_c ^ (b << 17),
            mixed_d.rotate_left(45),
        ];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// Uniform below `bound`, to within `bound` parts in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Uniform from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_give_the_published_sequence() {
        let mut dice = Dice([1, 2, 3, 4]);
        let published = [41943041, 58720359, 3588806011781223, 3591011842654386];
        assert_eq!(published.map(|_| dice.bits()), published);
    }
}

//! Whether the code still uses something that no manifest has: it may be installed in another way.

use super::definition::Occurrence;
use super::words::{Wanted, each_word};
use super::{is_code, text_of};
use crate::surface::kind::{is_sample, is_test_code};
use crate::text::Span;

pub struct Uses<'n>(Wanted<'n>);

impl<'n> Uses<'n> {
    pub fn new(names: impl IntoIterator<Item = &'n str>) -> Self {
        Self(Wanted::new(names))
    }

    /// An editor's settings and a list of what to ignore are the last to be tidied.
    pub fn may_be_in(path: &str) -> bool {
        let is_left_alone = path.starts_with(".vscode/") || path.starts_with(".idea/") || path.ends_with("ignore");
        is_code(path) && !is_test_code(path) && !is_sample(path) && !is_left_alone
    }

    /// In any spelling, outside comments.
    pub fn in_file(&self, path: &str, bytes: &[u8]) -> Vec<&'n str> {
        let (text, mut found) = (&*text_of(path, bytes), Vec::new());
        each_word(text, self.0.shortest(), |word| {
            let is_used = || !Occurrence::new(path, text, Span::of(word, text)).is_commented_out();
            found.extend(self.0.spelt_as(word).iter().filter(|_| is_used()));
        });
        found
    }
}

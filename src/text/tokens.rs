//! An estimate of what text costs a model, without shipping a tokenizer. docs/accuracy.md gives its error.

use super::words::is_unspaced;

/// Estimates add up in hundredths of a token, and are rounded once.
pub type Hundredths = usize;

const WORD: Hundredths = 100;
const LETTERS_IN_ONE_TOKEN: usize = 8;
const FURTHER_LETTER: Hundredths = 12;
const DIGIT: Hundredths = 60;
const MARK: Hundredths = 62;
const LINE_BREAK: Hundredths = 90;
const UNSPACED_CHARACTER: Hundredths = 75;
const OTHER_LETTER: Hundredths = 32;
/// The quotes, colon and comma around a member of a JSON object.
pub const JSON_MEMBER: Hundredths = 190;
pub const JSON_ITEM: Hundredths = 100;

pub fn cost(text: &str) -> Hundredths {
    let (mut total, mut letters, mut previous) = (0, 0, ' ');
    for c in text.chars() {
        let continues_word = c.is_ascii_lowercase() || (c.is_ascii_uppercase() && !previous.is_ascii_lowercase());
        letters = if continues_word { letters + 1 } else { usize::from(c.is_ascii_uppercase()) };
        total += match c {
            _ if letters == 1 => WORD,
            _ if letters > LETTERS_IN_ONE_TOKEN => FURTHER_LETTER,
            'a'..='z' | 'A'..='Z' | ' ' | '_' => 0,
            '0'..='9' => DIGIT,
            '\n' => LINE_BREAK,
            _ if c.is_ascii() => MARK,
            _ if is_unspaced(c) || ('가'..='힣').contains(&c) => UNSPACED_CHARACTER,
            _ if c.is_alphabetic() => OTHER_LETTER,
            _ => WORD,
        };
        previous = c;
    }
    total
}

pub fn round(cost: Hundredths) -> usize {
    (cost + 50) / 100
}

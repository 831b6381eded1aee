//! A command's arguments as flags and operands, by what is known of its program.

use super::shell::unquote;

/// Which of a program's flags take a value. Each list is separated by spaces.
pub struct Grammar {
    pub with_value: &'static str,
    pub switches: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Argument<'a> {
    Flag {
        name: &'a str,
        value: Option<&'a str>,
    },
    Operand(&'a str),
    /// It follows a flag that the grammar lacks, so it may be an operand or that flag's value.
    Unknown(&'a str),
}

pub fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

impl Grammar {
    /// As far as `--`.
    pub fn read<'a>(&self, words: &[&'a str]) -> Vec<Argument<'a>> {
        let mut arguments = Vec::new();
        let mut rest = words.iter().copied().take_while(|word| *word != "--");
        let mut may_be_value = false;
        while let Some(word) = rest.next() {
            let follows_unknown = std::mem::take(&mut may_be_value);
            arguments.push(match word.split_once('=') {
                _ if !word.starts_with('-') && follows_unknown => Argument::Unknown(word),
                _ if !word.starts_with('-') => Argument::Operand(word),
                Some((name, value)) => Argument::Flag { name, value: Some(unquote(value)) },
                None if lists(self.with_value, word) => Argument::Flag { name: word, value: rest.next() },
                None => self.joined(word).unwrap_or_else(|| {
                    may_be_value = !self.is_switch(word);
                    Argument::Flag { name: word, value: None }
                }),
            });
        }
        arguments
    }

    /// The words from the first operand on. They start with a flag if the grammar lacks that.
    pub fn after_flags<'w, 'a>(&self, words: &'w [&'a str]) -> &'w [&'a str] {
        match words {
            [flag, _, rest @ ..] if lists(self.with_value, flag) => self.after_flags(rest),
            [flag, rest @ ..]
                if flag.starts_with('-') && (flag.contains('=') || *flag == "--" || self.is_switch(flag)) =>
            {
                self.after_flags(rest)
            }
            _ => words,
        }
    }

    /// `-Cdocs`.
    fn joined<'a>(&self, word: &'a str) -> Option<Argument<'a>> {
        let (name, value) = word.split_at_checked(2)?;
        lists(self.with_value, name).then_some(Argument::Flag { name, value: Some(value) })
    }

    /// `--quiet`, `--no-cache`, and runs such as `-qU` or `-j4`.
    fn is_switch(&self, word: &str) -> bool {
        let is_letter_known = |letter: char| letter.is_ascii_digit() || lists(self.switches, &format!("-{letter}"));
        lists(self.switches, word)
            || word.starts_with("--no-")
            || (!word.starts_with("--") && word[1..].chars().all(is_letter_known))
    }
}

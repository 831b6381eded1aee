//! What one file says of a command line. A command is made in one place and given its flags in others, perhaps in
//! other files, so a file yields commands, edits to them, and the ways by which they are handed on.

pub(super) mod argparse;
pub(super) mod clap;
pub(super) mod click;
pub(super) mod cobra;
pub(super) mod commander;
pub(super) mod go_flag;
pub(super) mod parse_args;
pub(super) mod pydantic_settings;
mod reader;
pub(super) mod yargs;

use super::defaults::Setting;
use crate::text::Span;
pub(super) use reader::{Library, read};

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// What stands for some commands in the code.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Handle {
    /// The one of this file with that number.
    Command(usize),
    /// Whatever is put into the slot, with the module or the object that the code takes it from.
    Slot(Slot, Option<String>),
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    Variable(String),
    /// Of the function with this name.
    Result(String),
    /// Of a function, by its position or its name.
    Parameter(String, String),
    /// One that a library has for the whole program.
    Shared(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    One,
    /// Perhaps a value, or several.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// It may have flags that were not read.
    AnyFlag,
    AnySubcommand,
    /// It may take words that it does not declare.
    AnyOperand,
    /// It may be called by a name that was not read.
    AnyName,
    /// It refuses a word that it does not declare.
    CountsOperands,
    /// The start of a flag will do.
    Abbreviates,
    /// It takes any flag without a word, and the code may read it.
    IsLenient,
    IsStrict,
    /// A long flag may have one dash.
    HasOneDash,
    /// It runs when no subcommand is named.
    IsDefault,
    /// With one subcommand, that one's name is left out.
    SkipsOnlySubcommand,
}

#[derive(Debug, Clone)]
pub enum Edit {
    Name(Word),
    /// Each spelling, with its dashes. One that ends in a dot stands for all that start so.
    Flag(Vec<Word>, Takes),
    /// With the words that it may be, if those are listed.
    Operand(Vec<Word>, Takes),
    Subcommand(Handle),
    /// It has the flags, the operands and the subcommands of another.
    Inherit(Handle),
    Trait(Trait),
    /// A function of this name, which may add to it, is given it.
    PassedTo(String),
}

#[derive(Debug, Default)]
pub struct CommandLine {
    /// Where each is made.
    pub commands: Vec<Span>,
    pub edits: Vec<(Handle, Edit)>,
    pub flows: Vec<(Slot, Handle)>,
    /// One for each long spelling of each flag.
    pub defaults: Vec<Setting>,
    pub functions: Vec<String>,
    /// The last part of each module that it imports.
    pub imports: Vec<String>,
}

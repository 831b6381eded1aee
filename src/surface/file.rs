//! A file as the host passed it. It keeps what is worked out from it alone, so a later run does not repeat that.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use self_cell::self_cell;

use super::commands::{self, ShellCommand};
use super::parse::{self, Parsed, Treatment};
use super::runners::Runner;
use super::scope::Scope;
use crate::api::Role;
use crate::kept::Kept;
use crate::limits::{self, MAX_FILE_BYTES};
use crate::syntax::markdown::{self, Document};
use crate::syntax::source::table;
use crate::text::Span;
use crate::text::decode::decode;

pub const BINARY: &str = "it is binary, not text";

#[derive(PartialEq, Eq)]
pub enum Content {
    /// Positions count a leading BOM.
    Text(String),
    /// Decoded by its BOM or its look; positions leave the BOM out.
    Bytes(Vec<u8>),
}

/// Or why there is none.
type Text<'a> = Result<Cow<'a, str>, String>;

self_cell!(
    struct Decoded {
        owner: Content,
        #[covariant]
        dependent: Text,
    }
);

impl Decoded {
    fn text(&self) -> Result<&str, &str> {
        self.borrow_dependent().as_deref().map_err(String::as_str)
    }
}

fn text_of(content: &Content) -> Text<'_> {
    match content {
        Content::Text(text) if text.len() <= MAX_FILE_BYTES => Ok(Cow::Borrowed(text)),
        Content::Bytes(bytes) if bytes.len() <= MAX_FILE_BYTES => {
            decode(bytes).map(|(text, _)| text).ok_or_else(|| BINARY.to_owned())
        }
        _ => Err(limits::too_large(MAX_FILE_BYTES)),
    }
}

#[derive(Clone)]
pub struct File {
    pub(crate) path: String,
    pub role: Option<Role>,
    decoded: Rc<Decoded>,
    reading: RefCell<Option<Rc<Reading>>>,
    data_named: OnceCell<Vec<String>>,
}

impl File {
    pub fn new(path: impl Into<String>, content: Content, role: Option<Role>) -> Self {
        Self::of(path.into(), Decoded::new(content, text_of), role)
    }

    pub fn from_text(path: &str, text: &str) -> Self {
        Self::new(path, Content::Text(text.to_owned()), None)
    }

    pub(super) fn unreadable(path: &str, reason: &str) -> Self {
        Self::of(path.to_owned(), Decoded::new(Content::Bytes(Vec::new()), |_| Err(reason.to_owned())), None)
    }

    fn of(path: String, decoded: Decoded, role: Option<Role>) -> Self {
        Self { path, role, decoded: Rc::new(decoded), reading: RefCell::new(None), data_named: OnceCell::new() }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn content(&self) -> &Content {
        self.decoded.borrow_owner()
    }

    /// Or why there is none.
    pub fn text(&self) -> Result<&str, &str> {
        self.decoded.text()
    }

    /// For source: the names of the files of data that it has as strings, and may make tools from.
    pub fn data_named(&self) -> &[String] {
        self.data_named.get_or_init(|| table::named_in(self.text().unwrap_or_default()).map(str::to_owned).collect())
    }

    /// The last run's, unless the other files or the options have changed how this one is treated.
    pub(super) fn reading(&self, path: &str, treatment: Treatment) -> Rc<Reading> {
        let mut slot = self.reading.borrow_mut();
        slot.take_if(|kept| kept.treatment != treatment);
        Rc::clone(slot.get_or_insert_with(|| {
            Rc::new(Reading {
                treatment,
                is_mdx: path.ends_with(".mdx"),
                syntax: Syntax::new(Rc::clone(&self.decoded), |decoded| parse::parse(path, decoded.text(), treatment)),
                document: OnceCell::new(),
                commands: OnceCell::new(),
                first_clone: OnceCell::new(),
                is_record: OnceCell::new(),
                tasks: OnceCell::new(),
                kept: Kept::default(),
            })
        }))
    }
}

self_cell!(
    struct Syntax {
        owner: Rc<Decoded>,
        #[covariant]
        dependent: Parsed,
    }
);

type ShellCommands<'a> = Vec<ShellCommand<'a>>;

self_cell!(
    struct Commands {
        owner: Rc<Decoded>,
        #[covariant]
        dependent: ShellCommands,
    }
);

/// What a file says on its own. Nothing in it may depend on another file or on the options, but by the treatment.
pub struct Reading {
    pub treatment: Treatment,
    is_mdx: bool,
    syntax: Syntax,
    document: OnceCell<Document>,
    commands: OnceCell<Commands>,
    pub(super) first_clone: OnceCell<Option<Span>>,
    pub(super) is_record: OnceCell<bool>,
    pub(super) tasks: OnceCell<Vec<(&'static Runner, OnceCell<Scope>)>>,
    pub kept: Kept,
}

impl Reading {
    /// Empty if the file cannot be read.
    pub(super) fn text(&self) -> &str {
        self.syntax.borrow_owner().text().unwrap_or_default()
    }

    pub(super) fn parsed(&self) -> &Parsed<'_> {
        self.syntax.borrow_dependent()
    }

    pub(super) fn document(&self) -> &Document {
        self.document.get_or_init(|| {
            let start = self.parsed().frontmatter.as_ref().map_or(0, |frontmatter| frontmatter.body_start);
            markdown::parse(self.text(), start, self.is_mdx)
        })
    }

    pub(super) fn commands(&self) -> &[ShellCommand<'_>] {
        let read = || {
            let decoded = Rc::clone(self.syntax.borrow_owner());
            Commands::new(decoded, |decoded| commands::read(decoded.text().unwrap_or_default(), self.document()))
        };
        self.commands.get_or_init(read).borrow_dependent()
    }
}

//! Go's `flag`, and pflag, which has the same methods and more.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Takes, Trait};

const TYPES: &[&str] =
    &["String", "Bool", "Int", "Uint", "Float", "Duration", "Count", "IP", "Bytes", "Time", "Func", "Text", "Var"];
/// These declare flags of their own when they are imported.
const DECLARING: &[&str] = &["klog", "glog", "controller-runtime", "lib/logger", "lib/envflag", "\"testing\""];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    let arguments = site.is_call().then(|| site.code.arguments())?;
    let is_package = matches!(site.receiver_name, "flag" | "pflag" | "goflag" | "CommandLine");
    match site.name {
        "Parse" | "NewFlagSet" if is_package => {
            let made = reader.command(site.code.span, &[Trait::AnyOperand]);
            if reader.has("\"flag\"") {
                reader.mark(&made, Trait::HasOneDash);
            }
            if DECLARING.iter().any(|package| reader.has(package)) {
                reader.mark(&made, Trait::AnyFlag);
            }
            Some(made)
        }
        "AddFlagSet" | "AddGoFlagSet" | "AddFlag" | "AddGoFlag" => {
            let other = reader.handle(arguments.first()?);
            reader.edit(&site.receiver, Edit::Inherit(other));
            Some(Handle::Unknown)
        }
        name if TYPES.iter().any(|kind| name.starts_with(kind)) => {
            // `StringVarP(&into, name, short, default, usage)`.
            let (kind, has_short) = name
                .strip_suffix("PF")
                .or(name.strip_suffix('P'))
                .filter(|_| !matches!(name, "IP"))
                .map_or((name, false), |kind| (kind, true));
            let at = usize::from(kind.ends_with("Var"));
            let has_default = !(kind == "Var" || kind.starts_with("Count"));
            if arguments.len() != at + 2 + usize::from(has_short) + usize::from(has_default) {
                return None;
            }
            let short = arguments
                .get(at + 1)
                .filter(|_| has_short)
                .and_then(|short| reader.word(short))
                .filter(|short| !short.text.is_empty());
            let names =
                reader.word(&arguments[at]).map(|name| [name].iter().chain(&short).map(|word| word.dashed()).collect());
            let is_switch = matches!(kind, "Bool" | "BoolVar" | "BoolFunc") || kind.starts_with("Count");
            let takes = if is_switch {
                Takes::Nothing
            } else if kind == "Var" || reader.has("NoOptDefVal") {
                Takes::Unknown
            } else {
                Takes::One
            };
            // Any package may add to the program's own flags.
            let default = arguments.iter().nth_back(1).filter(|_| has_default);
            reader.flag_with_default(if is_package { &Handle::Unknown } else { &site.receiver }, names, takes, default);
            Some(Handle::Unknown)
        }
        _ => None,
    }
}

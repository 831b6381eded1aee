//! The languages whose tools are read. To add one, add a row, a module in `lower` and one in `sdk` for each SDK.

use super::code::{Code, refuse_deep_brackets};
use super::{cli, lower, sdk};
use crate::syntax::SyntaxError;
use crate::syntax::parsers::if_built_in;
use crate::text::paths;

pub struct Language {
    pub extensions: &'static [&'static str],
    /// A file with none of these defines no tool that could be read.
    pub markers: &'static [&'static str],
    /// A file with one of these, beside one that defines tools, may hold their names or descriptions.
    pub constants: &'static [&'static str],
    /// A file with none of these has no part in a command line.
    pub parser_markers: &'static [&'static str],
    /// The files that make a folder a package, by the ends of their names.
    pub package_files: &'static [&'static str],
    pub(super) reading: Option<Reading>,
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// Takes a path and a text.
    pub lower: fn(&str, &str) -> Result<Code, SyntaxError>,
    /// In order: what one has read, the later ones leave alone.
    pub sdks: &'static [sdk::Sdk],
    /// Of command lines, in the same way.
    pub parsers: &'static [cli::Library],
}

impl Language {
    /// Nothing in a build without parsers.
    pub(super) fn lower(&self, path: &str, text: &str) -> Option<Result<Code, SyntaxError>> {
        self.reading.map(|reading| refuse_deep_brackets(text).and_then(|()| (reading.lower)(path, text)))
    }
}

pub static ALL: &[Language] = &[
    Language {
        extensions: &["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"],
        markers: &[
            "tool(", "Tool(", "Tool<", "Tool[", ".tool", "_tool", "inputSchema", "input_schema", "ListTools",
            "tools/list", "McpServer", "FastMCP", "MCPServer", "modelcontextprotocol", "ToolTask", "ToolDefinition",
            "_TOOL", "TOOL_", "ToolName", "toolName =", "export const NAME ",
        ],
        constants: &["export const", "static "],
        parser_markers: &[
            "commander", "yargs", "parseArgs", ".option(", ".addOption(", ".command(", ".addCommand(", "process.argv",
        ],
        package_files: &["package.json", "deno.json"],
        reading: if_built_in(Reading {
            lower: lower::typescript::lower,
            parsers: &[cli::parse_args::read, cli::yargs::read, cli::commander::read],
            sdks: &[
                sdk::client::read,
                sdk::ai_sdk::read,
                sdk::typescript_sdk::read,
                sdk::literal::read,
                sdk::class::read,
            ],
        }),
    },
    Language {
        extensions: &["py"],
        markers: &[
            "tool(", "Tool(", "Tool[", ".tool", "@tool", "_tool", "inputSchema", "input_schema", "tools/list",
            "McpServer", "FastMCP", "FastApiMCP", "MCPServer", "ToolDefinition", "_TOOL", "TOOL_", "ToolName",
        ],
        constants: &["NAME", "TOOL", "DESC"],
        parser_markers: &[
            "argparse", "add_argument", "add_parser", "click", "typer", "cli_parse_args", "CliApp", ".command",
            ".add_command", "sys.argv",
        ],
        package_files: &["pyproject.toml", "setup.py"],
        reading: if_built_in(Reading {
            lower: lower::python::lower,
            parsers: &[cli::argparse::read, cli::click::read, cli::pydantic_settings::read],
            sdks: &[sdk::client::read, sdk::fastmcp::read, sdk::python_sdk::read, sdk::literal::read, sdk::class::read],
        }),
    },
    Language {
        extensions: &["go"],
        markers: &[
            "mcp.", "mcp-go", "jsonschema:", "modelcontextprotocol", "inputSchema", "InputSchema", "ToolName",
            "toolName",
        ],
        constants: &["const", "Tool("],
        parser_markers: &["cobra", "flag\"", "Flags()", "os.Args"],
        package_files: &["go.mod"],
        reading: if_built_in(Reading {
            lower: lower::go::lower,
            parsers: &[cli::cobra::read, cli::go_flag::read],
            sdks: &[
                sdk::client::read,
                sdk::mcp_go::read,
                sdk::go_sdk::read,
                sdk::own_api::read,
                sdk::literal::read,
                sdk::class::read,
            ],
        }),
    },
    Language {
        extensions: &["rs"],
        markers: &["#[tool", "JsonSchema", "rmcp", "mcp_", "inputSchema", "input_schema"],
        constants: &["const "],
        parser_markers: &["clap", "#[arg(", "#[command(", "Subcommand", "env::args"],
        package_files: &["Cargo.toml"],
        reading: if_built_in(Reading {
            lower: lower::rust::lower,
            parsers: &[cli::clap::read],
            sdks: &[
                sdk::client::read,
                sdk::mcp_attr::read,
                sdk::rmcp::read,
                sdk::own_api::read,
                sdk::literal::read,
                sdk::class::read,
            ],
        }),
    },
    Language {
        extensions: &["cs"],
        markers: &["McpServer", "ModelContextProtocol", "TOOL_", "ToolPrefix", "McpTool", "nputSchema", "ToolName"],
        constants: &["const "],
        parser_markers: &[],
        package_files: &[".csproj"],
        reading: if_built_in(Reading {
            lower: lower::csharp::lower,
            parsers: &[],
            sdks: &[sdk::client::read, sdk::csharp_sdk::read, sdk::own_api::read, sdk::literal::read, sdk::class::read],
        }),
    },
    Language {
        extensions: &["java"],
        markers: &["@Tool", "McpTool", "modelcontextprotocol", "nputSchema", "TOOL_NAME", "ToolName"],
        constants: &["static final"],
        parser_markers: &[],
        package_files: &["pom.xml", "build.gradle"],
        reading: if_built_in(Reading {
            lower: lower::java::lower,
            parsers: &[],
            sdks: &[
                sdk::client::read,
                sdk::quarkus::read,
                sdk::spring_ai::read,
                sdk::java_sdk::read,
                sdk::own_api::read,
                sdk::literal::read,
                sdk::class::read,
            ],
        }),
    },
    Language {
        extensions: &["kt"],
        markers: &["@Tool", "McpTool", "modelcontextprotocol", "nputSchema", "TOOL_NAME", "ToolName", "addTool"],
        constants: &["const "],
        parser_markers: &[],
        package_files: &["build.gradle.kts"],
        reading: if_built_in(Reading {
            lower: lower::kotlin::lower,
            parsers: &[],
            sdks: &[
                sdk::client::read,
                sdk::quarkus::read,
                sdk::spring_ai::read,
                sdk::kotlin_sdk::read,
                sdk::java_sdk::read,
                sdk::own_api::read,
                sdk::literal::read,
                sdk::class::read,
            ],
        }),
    },
    Language {
        extensions: &["rb"],
        markers: &[
            "MCP::", "FastMcp", "< ApplicationTool", "ActionTool", "tool_name ", "tool_name(", "input_schema",
            "inputSchema", "define_tool",
        ],
        constants: &[],
        parser_markers: &[],
        package_files: &[".gemspec"],
        reading: if_built_in(Reading { lower: lower::ruby::lower, parsers: &[], sdks: &[sdk::ruby_sdk::read] }),
    },
    Language {
        extensions: &["php"],
        markers: &["McpTool", "#[Tool(", "Laravel\\Mcp", "Mcp\\Server", "inputSchema"],
        constants: &[],
        parser_markers: &[],
        package_files: &["composer.json"],
        reading: if_built_in(Reading {
            lower: lower::php::lower,
            parsers: &[],
            sdks: &[sdk::php_sdk::read, sdk::literal::read],
        }),
    },
    // A .NET project says which version of the SDK names its tools.
    Language {
        extensions: &["csproj", "props"],
        markers: &["\"ModelContextProtocol"],
        constants: &[],
        parser_markers: &[],
        package_files: &[],
        reading: if_built_in(Reading {
            lower: lower::whole_text,
            parsers: &[],
            sdks: &[sdk::csharp_sdk::read_project],
        }),
    },
];

/// A file of declarations, such as `a.d.ts`, is in none.
pub fn of(path: &str) -> Option<&'static Language> {
    let extension = paths::extension(path);
    let has = |language: &&Language| language.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension));
    let is_declaration = || paths::file_name(path).as_bytes().windows(3).any(|three| three == b".d.");
    ALL.iter().find(has).filter(|_| !is_declaration())
}

pub fn is_package_file(path: &str) -> bool {
    ALL.iter().flat_map(|language| language.package_files).any(|end| path.ends_with(end))
}

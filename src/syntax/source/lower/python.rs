//! From Ruff's tree to ours.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::{Collector, Lowering};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Field, Function, Kind, Variable};
use crate::text::Span;

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    let parsed = ruff_python_parser::parse_module(text)
        .map_err(|error| SyntaxError::new(span(&error.location), error.error.to_string()))?;
    let mut lowerer = Lowerer { collector: Collector::default(), text };
    lowerer.visit_body(&parsed.syntax().body);
    lowerer.finish(Span::new(0, text.len()))
}

fn span(node: &impl Ranged) -> Span {
    Span::new(node.start().to_usize(), node.end().to_usize())
}

struct Lowerer<'t> {
    collector: Collector,
    text: &'t str,
}

impl Lowering for Lowerer<'_> {
    fn collector(&mut self) -> &mut Collector {
        &mut self.collector
    }
}

impl Lowerer<'_> {
    fn expression(&mut self, expression: &Expr) -> Code {
        self.one(span(expression), |this| this.visit_expr(expression))
    }

    fn all(&mut self, expressions: &[Expr]) -> Vec<Code> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn unquoted(&self, at: Span) -> Span {
        let quoted = at.slice(self.text).trim_start_matches(char::is_alphabetic);
        let width =
            if quoted.len() >= 6 && (quoted.starts_with("\"\"\"") || quoted.starts_with("'''")) { 3 } else { 1 };
        quoted.get(width..quoted.len().saturating_sub(width)).map_or(at, |inside| Span::of(inside, self.text))
    }

    fn formatted(&mut self, string: &ast::ExprFString) -> Kind {
        let mut parts = Vec::new();
        for part in &string.value {
            match part {
                ast::FStringPart::Literal(text) => {
                    parts.push(Code::new(span(text), Kind::Text(text.value.to_string())))
                }
                ast::FStringPart::FString(formatted) => {
                    parts.extend(formatted.elements.iter().map(|element| match element {
                        ast::InterpolatedStringElement::Literal(text) => {
                            Code::new(span(text), Kind::Text(text.value.to_string()))
                        }
                        ast::InterpolatedStringElement::Interpolation(inserted) => {
                            self.expression(&inserted.expression)
                        }
                    }))
                }
            }
        }
        Kind::Join(parts)
    }

    /// A long chain leans left, so it is walked in a loop.
    fn chain(&mut self, mut left: &Expr, operator: ast::Operator) -> Vec<Code> {
        let mut parts = Vec::new();
        while let Expr::BinOp(binary) = left
            && binary.op == operator
        {
            parts.push(self.expression(&binary.right));
            left = &binary.left;
        }
        parts.push(self.expression(left));
        parts.reverse();
        parts
    }

    fn field(&mut self, key: Option<Code>, value: &Expr) -> Field {
        let (is_spread, value) = (key.is_none(), self.expression(value));
        Field { key, value: if is_spread { Code::new(value.span, Kind::Spread(Box::new(value))) } else { value } }
    }

    fn call(&mut self, call: &ast::ExprCall) -> Kind {
        let mut arguments = self.all(&call.arguments.args);
        let keywords =
            call.arguments.keywords.iter().map(|keyword| {
                self.field(keyword.arg.as_ref().map(|name| Code::text(span(name), name)), &keyword.value)
            });
        let keywords: Vec<Field> = keywords.collect();
        arguments.extend((!keywords.is_empty()).then(|| Code::new(span(&call.arguments), Kind::Object(keywords))));
        Kind::Call(Box::new(self.expression(&call.func)), arguments)
    }

    fn function(&mut self, function: &ast::StmtFunctionDef) -> Kind {
        let parameters = function.parameters.iter_non_variadic_params().map(|parameter| Variable {
            annotation: parameter.annotation().map(|annotation| self.expression(annotation)),
            value: parameter.default().map(|default| self.expression(default)),
            ..Variable::new(parameter.name(), span(parameter.name()))
        });
        let positional = function.parameters.posonlyargs.len() + function.parameters.args.len();
        Kind::Function(Box::new(Function {
            parameters: parameters.collect(),
            most_arguments: function.parameters.vararg.is_none().then_some(positional),
            takes_any_keyword: function.parameters.kwarg.is_some(),
            name: Some((function.name.to_string(), span(&function.name))),
            decorators: function
                .decorator_list
                .iter()
                .map(|decorator| self.expression(&decorator.expression))
                .collect(),
            body: self.inside(span(function), |this| this.visit_body(&function.body)),
            ..Function::default()
        }))
    }

    fn repetition(&mut self, repeat: &ast::StmtFor) -> Kind {
        let targets = repeat.target.as_tuple_expr().map_or(std::slice::from_ref(&*repeat.target), |tuple| &tuple.elts);
        let variable = |target| Variable::new(span(target).slice(self.text), span(target));
        let parameters = targets.iter().map(variable).collect();
        let body = self.inside(span(repeat), |this| this.visit_body(&repeat.body));
        let each = Function { parameters, body, ..Function::default() };
        Kind::Loop(Box::new(self.expression(&repeat.iter)), Box::new(each))
    }

    /// `dots` is how many stand before the module's name.
    fn import(&mut self, alias: &ast::Alias, dots: u32, module: &str, member: Option<String>) {
        let start = if dots == 0 { String::new() } else { format!("./{}", "../".repeat(dots as usize - 1)) };
        let value = Code::new(span(alias), Kind::Import(start + &module.replace('.', "/"), member));
        self.collector.found.push(Code::bind(alias.asname.as_ref().unwrap_or(&alias.name), span(alias), Some(value)));
    }

    fn assign(&mut self, target: &Expr, annotation: Option<&Expr>, value: Option<Code>) {
        let name = match target {
            Expr::Name(name) => name.id.to_string(),
            Expr::Attribute(field) if field.value.as_name_expr().is_some_and(|name| name.id == "self") => {
                format!("this.{}", field.attr)
            }
            Expr::Tuple(targets) => {
                targets.iter().for_each(|target| self.assign(target, None, None));
                return self.collector.found.extend(value);
            }
            _ => return self.collector.found.extend(value),
        };
        let annotation = annotation.map(|annotation| self.expression(annotation));
        self.push(
            span(target),
            Kind::Bind(Box::new(Variable { annotation, value, ..Variable::new(&name, span(target)) })),
        );
    }
}

impl<'a> Visitor<'a> for Lowerer<'_> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        let mut at = span(expression);
        let kind = match expression {
            Expr::StringLiteral(text) => {
                at = self.unquoted(at);
                Kind::Text(text.value.to_str().to_owned())
            }
            Expr::FString(string) => {
                at = self.unquoted(at);
                self.formatted(string)
            }
            Expr::NumberLiteral(_) => Kind::Number(at.slice(self.text).replace('_', "")),
            Expr::BooleanLiteral(boolean) => Kind::Bool(boolean.value),
            Expr::NoneLiteral(_) => Kind::Null,
            Expr::EllipsisLiteral(_) => Kind::Name("...".to_owned()),
            Expr::Name(name) => Kind::Name(if name.id == "self" { "this".to_owned() } else { name.id.to_string() }),
            Expr::Attribute(member) => Kind::Member(Box::new(self.expression(&member.value)), member.attr.to_string()),
            Expr::Subscript(index) => {
                let arguments =
                    index.slice.as_tuple_expr().map_or(std::slice::from_ref(&*index.slice), |tuple| &tuple.elts);
                Kind::Index(Box::new(self.expression(&index.value)), self.all(arguments))
            }
            Expr::Call(call) => self.call(call),
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => Kind::Array(self.all(elts)),
            Expr::Dict(dict) => {
                let fields = dict.items.iter().map(|item| {
                    let key = item.key.as_ref().map(|key| self.expression(key));
                    self.field(key, &item.value)
                });
                Kind::Object(fields.collect())
            }
            Expr::Starred(starred) => Kind::Spread(Box::new(self.expression(&starred.value))),
            Expr::BinOp(binary) if binary.op == ast::Operator::Add => Kind::Join(self.chain(expression, binary.op)),
            Expr::BinOp(binary) if binary.op == ast::Operator::BitOr => Kind::Union(self.chain(expression, binary.op)),
            Expr::BinOp(binary) if binary.op == ast::Operator::Mult => {
                Code::product(at, self.chain(expression, binary.op))
            }
            Expr::UnaryOp(unary) if unary.op == ast::UnaryOp::USub && unary.operand.is_number_literal_expr() => {
                Kind::Number(at.slice(self.text).replace(['_', ' '], ""))
            }
            Expr::If(_) | Expr::BoolOp(_) => Kind::Branch(self.inside(at, |this| visitor::walk_expr(this, expression))),
            _ => Kind::Other(self.inside(at, |this| visitor::walk_expr(this, expression))),
        };
        self.push(at, kind);
    }

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let at = span(statement);
        match statement {
            Stmt::FunctionDef(function) => {
                let value = Code::new(at, self.function(function));
                self.collector.found.push(Code::bind(&function.name, span(&function.name), Some(value)));
            }
            Stmt::ClassDef(class) => {
                let (bases, body) = (self.all(class.bases()), self.inside(at, |this| this.visit_body(&class.body)));
                let decorators = class.decorator_list.iter().map(|one| self.expression(&one.expression)).collect();
                let lowered = Class { name: class.name.to_string(), decorators, bases, body };
                let value = Code::new(at, Kind::Class(Box::new(lowered)));
                self.collector.found.push(Code::bind(&class.name, span(&class.name), Some(value)));
            }
            Stmt::Assign(assign) if let Some(target) = assign.targets.first() => {
                let value = self.expression(&assign.value);
                self.assign(target, None, Some(value));
            }
            Stmt::AnnAssign(assign) => {
                let value = assign.value.as_ref().map(|value| self.expression(value));
                self.assign(&assign.target, Some(&assign.annotation), value);
            }
            Stmt::AugAssign(assign) => {
                let value = Code::new(at, Kind::Other(vec![self.expression(&assign.value)]));
                self.assign(&assign.target, None, Some(value));
            }
            Stmt::Return(statement) => {
                let result =
                    statement.value.as_ref().map_or(Code::new(at, Kind::Null), |result| self.expression(result));
                self.push(at, Kind::Return(Box::new(result)));
            }
            Stmt::For(repeat) => {
                let kind = self.repetition(repeat);
                self.push(at, kind);
            }
            Stmt::With(block) => {
                for item in &block.items {
                    let value = self.expression(&item.context_expr);
                    self.collector.found.push(value);
                    item.optional_vars.iter().for_each(|target| self.assign(target, None, None));
                }
                self.visit_body(&block.body);
            }
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias, 0, &alias.name, None)),
            Stmt::ImportFrom(import) => {
                let module = import.module.as_deref().unwrap_or_default();
                import
                    .names
                    .iter()
                    .for_each(|alias| self.import(alias, import.level, module, Some(alias.name.to_string())));
            }
            _ => {
                let inside = self.inside(at, |this| visitor::walk_stmt(this, statement));
                if matches!(statement, Stmt::If(_) | Stmt::While(_) | Stmt::Match(_)) {
                    self.push(at, Kind::Branch(inside));
                } else {
                    self.collector.found.extend(inside);
                }
            }
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(handler) = handler;
        let body = self.inside(span(handler), |this| this.visit_body(&handler.body));
        self.push(span(handler), Kind::Catch(handler.name.as_ref().map(ToString::to_string), body));
    }
}

//! `queenside completions` and `queenside man`.

use std::io::Write;

use clap::CommandFactory;

use super::Command;
use super::options::stdout;
use super::outcome::{Outcome, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside completions bash > queenside.bash")]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside man > queenside.1")]
pub(super) struct ManArgs {}

pub(super) fn completions(args: CompletionsArgs) -> Outcome {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "queenside", &mut script);
    print(&script)
}

/// One page for the whole program, with each command's help as a section.
pub(super) fn man(_: ManArgs) -> Outcome {
    let mut program = Command::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let top = clap_mangen::Man::new(program.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH DESCRIPTION")?;
    verbatim(&mut page, super::AFTER_HELP)?;
    for command in program.get_subcommands() {
        writeln!(page, ".SH \"QUEENSIDE {}\"", command.get_name().to_uppercase())?;
        verbatim(&mut page, &command.clone().term_width(72).render_long_help().to_string())?;
    }
    print(&page)
}

fn verbatim(page: &mut Vec<u8>, text: &str) -> std::io::Result<()> {
    writeln!(page, ".nf")?;
    for line in text.lines() {
        writeln!(page, "\\&{}", line.trim_end().replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(page, ".fi")
}

fn print(bytes: &[u8]) -> Outcome {
    let mut out = stdout();
    out.write_all(bytes)?;
    out.flush()?;
    Ok(Status::Done)
}

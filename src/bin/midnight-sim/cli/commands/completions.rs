//! `completions`: print a shell's completion script.

use clap_complete::Shell;

use crate::cli::console::print;
use crate::failure::Result;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  midnight-sim completions bash > midnight-sim.bash")]
pub(in crate::cli) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut program: clap::Command) -> Result<()> {
        // The generator panics if its output closes, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "midnight-sim", &mut script);
        // For bash it spells the hyphen in our name in two ways, so that no subcommand matches.
        print(String::from_utf8_lossy(&script).replace("midnight__subcmd__sim", "midnight__sim"))
    }
}

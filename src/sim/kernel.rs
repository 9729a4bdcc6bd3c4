//! Choosing vector instructions at run time.
//!
//! Each loop of the simulator is written once, in safe Rust, and compiled for every instruction
//! set. Holding a kernel proves that this CPU can run it.
//!
//! The AVX-512 kernel needs all of Ice Lake's extensions, VBMI and GFNI among them, which Zen 4 also
//! has. Skylake and Cascade Lake servers use AVX2. `scalar` needs nothing beyond its CPU family's
//! baseline: SSE2 on x86-64, and NEON on 64-bit ARM, where it is the only kernel.

use fearless_simd::{Level, dispatch};

use crate::message::words::{listed, quoted};
use crate::message::{Error, Result};

const VARIABLE: &str = "MIDNIGHT_SIM_KERNEL";

/// The name of the kernel that simulations use: the one that the environment variable
/// `MIDNIGHT_SIM_KERNEL` names, or else the fastest. All give the same counts.
///
/// If the variable names none that this CPU runs, this fails and simulations use the fastest.
///
/// ```
/// assert!(["scalar", "avx2", "avx512"].contains(&midnight_sim::kernel()?));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
pub fn kernel() -> Result<&'static str> {
    Kernel::from_environment().map(|kernel| kernel.name)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernel {
    pub name: &'static str,
    pub(super) level: Level,
    /// Whether one instruction looks up 64 bytes in a table of 128.
    pub(super) shuffles: bool,
    /// Whether loading into a lane of a vector is known to be quicker than loading and storing.
    pub(super) inserts: bool,
}

impl Kernel {
    /// Uses only what every CPU of its family has.
    const PORTABLE: Self =
        Self { name: "scalar", level: Level::baseline(), shuffles: false, inserts: false };

    /// Every kernel that this CPU can run, fastest last.
    pub fn available() -> Vec<Self> {
        let mut kernels = vec![Self::PORTABLE];
        kernels.extend(Self::wider());
        kernels
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn wider() -> Vec<Self> {
        let mut kernels = Vec::new();
        if let Some(cpu) = Level::new().as_avx2() {
            kernels.push(Self {
                name: "avx2",
                level: Level::Avx2(cpu),
                shuffles: false,
                inserts: true,
            });
        }
        if let Some(cpu) = Level::new().as_avx512() {
            kernels.push(Self {
                name: "avx512",
                level: Level::Avx512(cpu),
                shuffles: true,
                inserts: false,
            });
        }
        kernels
    }

    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    fn wider() -> Vec<Self> {
        Vec::new()
    }

    /// Every kernel that this CPU can run, with byte shuffles and without, so that any CPU tests
    /// both ways of looking up.
    #[cfg(test)]
    pub fn all_to_test() -> Vec<Self> {
        let mut kernels = Vec::new();
        for kernel in Self::available() {
            kernels.push(Self { shuffles: false, ..kernel });
            kernels.push(Self { shuffles: true, ..kernel });
        }
        kernels
    }

    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::PORTABLE)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|kernel| kernel.name.eq_ignore_ascii_case(name))
    }

    /// The kernel that `MIDNIGHT_SIM_KERNEL` names, or else the fastest.
    pub fn from_environment() -> Result<Self> {
        let value = std::env::var_os(VARIABLE).unwrap_or_default();
        let value = value.to_string_lossy();
        let wanted = value.trim();
        if wanted.is_empty() {
            return Ok(Self::fastest());
        }
        Self::named(wanted).ok_or_else(|| {
            let names = listed(Self::available().iter().map(|kernel| kernel.name), "or");
            let problem =
                format!("{VARIABLE} is {}, which is no kernel that this CPU runs", quoted(wanted));
            Error::input(problem, format!("unset it, or set it to {names}"))
        })
    }

    /// Runs plain loops with this kernel's instructions. Only code inlined into `work` gets them,
    /// so the closure and its callees must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self.level, _ => work())
    }
}

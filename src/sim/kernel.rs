//! Choosing vector instructions at run time.
//!
//! Each loop of the simulator is written once, in plain safe Rust, and compiled for every
//! instruction set. Holding a kernel proves that this CPU can run it.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::{Avx2, Avx512, Level, Simd};

use crate::error::{Error, Result};
use crate::words::{listed, quoted};

const VARIABLE: &str = "MIDNIGHT_SIM_KERNEL";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Portable,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(Avx512),
}

impl Kernel {
    /// Every kernel that this CPU can run, fastest last.
    pub fn available() -> Vec<Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let vectorised =
            [Level::new().as_avx2().map(Self::Avx2), Level::new().as_avx512().map(Self::Avx512)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let vectorised: [Option<Self>; 0] = [];
        [Self::Portable].into_iter().chain(vectorised.into_iter().flatten()).collect()
    }

    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    /// The kernel that `MIDNIGHT_SIM_KERNEL` names, or else the fastest.
    pub fn from_environment() -> Result<Self> {
        let wanted = std::env::var_os(VARIABLE).unwrap_or_default();
        let wanted = wanted.to_string_lossy().trim().to_ascii_lowercase();
        if wanted.is_empty() {
            return Ok(Self::fastest());
        }
        Self::available().into_iter().find(|kernel| kernel.name() == wanted).ok_or_else(|| {
            let names = listed(Self::available().into_iter().map(Self::name), "or");
            let problem =
                format!("{VARIABLE} is {}, which is no kernel that this CPU runs", quoted(&wanted));
            Error::input(problem, format!("unset it, or set it to {names}"))
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "scalar",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512(_) => "avx512",
        }
    }

    /// Runs `work` with this kernel's instructions. Only code inlined into it gets them, so the
    /// closure and its callees must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(cpu) => cpu.vectorize(work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512(cpu) => cpu.vectorize(work),
        }
    }
}

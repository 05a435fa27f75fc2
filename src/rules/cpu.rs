//! Using the processor's population count and vector instructions where it has them.
//!
//! The program is built to run on every x86-64 processor, so the compiler may not use newer instructions
//! on its own. Hot code is therefore compiled several times, each copy with another set of instructions,
//! and [`with_cpu_features`] chooses among the copies at run time. Other architectures have one copy.

/// Runs `work` with the best instructions that this processor has for bitboards of `W` words.
///
/// Only code that is inlined into `work` is compiled for those instructions, so mark the closure and what
/// it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_cpu_features<const W: usize, R>(work: impl FnOnce() -> R) -> R {
    // The conditions on `W` are constants, so a copy that a width never uses is not compiled. Sets that
    // are wider than one AVX-512 register get no extra copy at all, to save compile time.
    #[cfg(target_arch = "x86_64")]
    {
        if const { W == x86::AVX512_REGISTER_WORDS } && *x86::HAS_AVX512 {
            // SAFETY: `HAS_AVX512` shows that the processor has every feature that the function enables.
            return unsafe { x86::with_avx512(work) };
        }
        if const { W <= x86::AVX512_REGISTER_WORDS } && *x86::HAS_AVX2 {
            // SAFETY: `HAS_AVX2` shows that the processor has every feature that the function enables.
            return unsafe { x86::with_avx2(work) };
        }
    }
    without_features(work)
}

/// Runs the copy of `work` that every processor can run. Like the other copies, it stays out of the
/// caller's own code.
#[inline(never)]
fn without_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Asks the processor to bring `value` into its cache, and does not wait for that to happen.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    let address = std::ptr::from_ref(value).cast();
    // The hint T0 asks for every level of the cache.
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
}

/// Does nothing, since prefetching is implemented only for x86-64.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {}

/// The two sets of newer x86-64 instructions that hot code is compiled for.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    /// The number of 64-bit words in one AVX-512 register.
    pub(super) const AVX512_REGISTER_WORDS: usize = 8;

    /// Defines a `flag` that tells whether the processor has all the `features`, and a `function` that
    /// runs a closure with them enabled. Both are made from the one list, so they cannot disagree.
    macro_rules! define_feature_level {
        (flag: $flag:ident, function: $function:ident, features: [$($feature:tt),*],) => {
            pub(super) static $flag: LazyLock<bool> =
                LazyLock::new(|| $(std::arch::is_x86_feature_detected!($feature))&&*);

            $(#[target_feature(enable = $feature)])*
            pub(super) fn $function<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        };
    }

    define_feature_level! {
        flag: HAS_AVX2,
        function: with_avx2,
        features: ["popcnt", "lzcnt", "bmi1", "bmi2", "avx2"],
    }

    define_feature_level! {
        flag: HAS_AVX512,
        function: with_avx512,
        features: ["popcnt", "lzcnt", "bmi1", "bmi2", "avx512vl", "avx512bw", "avx512vpopcntdq"],
    }
}

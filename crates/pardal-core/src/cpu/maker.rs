//! What the processor's maker and family tell, and its list of features does not.

use std::arch::x86_64::__cpuid;

/// AMD's first family with `pdep` and `pext` in hardware. Zen 1 and 2 are 17h, and Hygon's 18h.
const ZEN_3: u32 = 0x19;

pub(super) fn has_slow_pdep() -> bool {
    #[allow(unused_unsafe, reason = "the oldest supported Rust asks for it")]
    // SAFETY: every x86-64 processor has CPUID, with these two leaves.
    let (maker, model) = unsafe { (__cpuid(0), __cpuid(1)) };
    let name = [maker.ebx, maker.edx, maker.ecx].map(u32::to_le_bytes);
    is_before_zen_3(name.as_flattened(), model.eax)
}

fn is_before_zen_3(maker: &[u8], signature: u32) -> bool {
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(maker, b"AuthenticAMD" | b"HygonGenuine") && family < ZEN_3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn processors_are_told_apart() {
        for (name, maker, signature, is_slow) in [
            ("Excavator", b"AuthenticAMD", 0x0066_0f01, true),
            ("Zen 1", b"AuthenticAMD", 0x0080_0f12, true),
            ("Zen 2", b"AuthenticAMD", 0x0083_0f10, true),
            ("Dhyana", b"HygonGenuine", 0x0090_0f01, true),
            ("Zen 3", b"AuthenticAMD", 0x00a0_0f11, false),
            ("Zen 5", b"AuthenticAMD", 0x00b0_0f21, false),
            ("Haswell", b"GenuineIntel", 0x0003_06c3, false),
        ] {
            assert_eq!(is_before_zen_3(maker, signature), is_slow, "{name}");
        }
    }
}

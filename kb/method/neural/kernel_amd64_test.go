package neural

import (
	"testing"

	"golang.org/x/sys/cpu"
)

var vectorKernel = kernel{(*product).accumulate, adamStep.apply}

func TestAVX2Kernel(t *testing.T) {
	if !hasVectorSupport {
		t.Skip("the processor lacks AVX2 or FMA")
	}
	hasAVX512 := cpu.X86.HasAVX512F
	t.Cleanup(func() { cpu.X86.HasAVX512F = hasAVX512 })
	cpu.X86.HasAVX512F = false
	checkKernel(t, vectorKernel)
}

func TestAVX512Kernel(t *testing.T) {
	if !hasVectorSupport || !cpu.X86.HasAVX512F {
		t.Skip("the processor lacks AVX-512")
	}
	checkKernel(t, vectorKernel)
}

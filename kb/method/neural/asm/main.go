// Command asm generates the neural package's vector assembly. It is a separate module to keep avo
// out of the program's dependencies.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tileRows   = 4
	panelBytes = 64
)

// A vectorWidth describes a kind of vector register.
type vectorWidth struct {
	name  string
	bytes int
	new   func() reg.VecVirtual
}

var avx2, avx512 = vectorWidth{"AVX2", 32, YMM}, vectorWidth{"AVX512", 64, ZMM}

func main() {
	emitProduct(avx2)
	emitProduct(avx512)
	emitAdam()
	Generate()
}

// emitProduct emits the matrix product kernel. It holds a block of c in eight registers, enough
// independent sums to saturate two FMA units: one tile with AVX2, or two with AVX-512.
func emitProduct(w vectorWidth) {
	vectors := panelBytes / w.bytes // per row
	tiles := 8 / vectors / tileRows
	TEXT("product"+w.name, NOSPLIT, "func(c, a, b *float32, cStride, down, across, bStride, blocks, depth int)")
	Pragma("noescape")
	c, a := loadArgument("c"), loadArgument("a")
	cStride, down, across, bStride := loadByteStride("cStride"), loadByteStride("down"), loadByteStride("across"), loadByteStride("bStride")
	blocks := loadArgument("blocks")

	Label("block")
	var sums []reg.VecVirtual
	for _, row := range emitRowAddresses(emitTileBases(c, cStride, tiles), cStride) {
		sums = append(sums, w.loadRow(row)...)
	}
	columns, b, depth := emitTileBases(a, down, tiles), loadArgument("b"), loadArgument("depth")
	aRows := emitRowAddresses(columns, down)

	Label("term")
	terms := w.loadRow(Mem{Base: b})
	for i, row := range aRows {
		x := w.new()
		VBROADCASTSS(row, x)
		for v, term := range terms {
			VFMADD231PS(term, x, sums[i*vectors+v])
		}
	}
	for _, column := range columns {
		ADDQ(across, column)
	}
	ADDQ(bStride, b)
	emitLoopEnd("term", depth)

	for i, row := range emitRowAddresses(emitTileBases(c, cStride, tiles), cStride) {
		for v := range vectors {
			VMOVUPS(sums[i*vectors+v], row.Offset(v*w.bytes))
		}
	}
	LEAQ(Mem{Base: c, Index: cStride, Scale: uint8(tiles * tileRows)}, c)
	LEAQ(Mem{Base: a, Index: down, Scale: uint8(tiles * tileRows)}, a)
	emitLoopEnd("block", blocks)
	VZEROUPPER()
	RET()
}

func (w vectorWidth) loadRow(row Mem) (vectors []reg.VecVirtual) {
	for offset := 0; offset < panelBytes; offset += w.bytes {
		vectors = append(vectors, w.load(row.Offset(offset)))
	}
	return vectors
}

// emitTileBases returns registers that point to the first rows of vertically consecutive tiles.
func emitTileBases(first, stride reg.Register, tiles int) []reg.Register {
	all := []reg.Register{GP64()}
	MOVQ(first, all[0])
	for len(all) < tiles {
		next := GP64()
		LEAQ(Mem{Base: all[len(all)-1], Index: stride, Scale: tileRows}, next)
		all = append(all, next)
	}
	return all
}

// emitAdam emits the equivalent of adamStep.applyPortable, for eight weights at a time.
func emitAdam() {
	TEXT("adamAVX2", NOSPLIT, "func(weights, gradient, mean, square *float32, vectors int, rate, keep, meanGain, squareGain, epsilon, floor float32)")
	Pragma("noescape")
	offset, count := GP64(), loadArgument("vectors")
	XORQ(offset, offset)
	array := func(name string) Mem { return Mem{Base: loadArgument(name), Index: offset, Scale: 1} }
	weights, gradient, mean, square := array("weights"), array("gradient"), array("mean"), array("square")
	rate, keep, epsilon, floor := broadcastArgument("rate"), broadcastArgument("keep"), broadcastArgument("epsilon"), broadcastArgument("floor")
	meanGain, squareGain := broadcastArgument("meanGain"), broadcastArgument("squareGain")

	Label("vector")
	m, s := avx2.load(gradient), YMM()
	VMULPS(m, m, s)
	VMOVUPS(floor, gradient)
	emitMovingAverage(mean, m, meanGain)
	emitMovingAverage(square, s, squareGain)
	VSQRTPS(s, s)
	VADDPS(epsilon, s, s)
	VDIVPS(s, m, m)
	VMULPS(rate, m, m)
	VFMADD231PS(weights, keep, m)
	VMOVUPS(m, weights)
	ADDQ(Imm(uint64(avx2.bytes)), offset)
	emitLoopEnd("vector", count)
	VZEROUPPER()
	RET()
}

// emitMovingAverage moves the average at running toward x by gain, and leaves the result in both.
func emitMovingAverage(running Mem, x, gain reg.VecVirtual) {
	old := avx2.load(running)
	VSUBPS(old, x, x)
	VFMADD213PS(old, gain, x)
	VMOVUPS(x, running)
}

// emitRowAddresses returns the address of every row of tiles, whose rows are stride bytes apart.
func emitRowAddresses(tiles []reg.Register, stride reg.Register) (all []Mem) {
	triple := GP64()
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, triple)
	for _, base := range tiles {
		all = append(all, Mem{Base: base}, Mem{Base: base, Index: stride, Scale: 1},
			Mem{Base: base, Index: stride, Scale: 2}, Mem{Base: base, Index: triple, Scale: 1})
	}
	return all
}

func loadArgument(name string) reg.Register { return Load(Param(name), GP64()) }

// loadByteStride loads the argument name and converts it from float32 elements to bytes.
func loadByteStride(name string) reg.Register {
	r := loadArgument(name)
	SHLQ(Imm(2), r)
	return r
}

// broadcastArgument copies the argument name into every lane of a vector.
func broadcastArgument(name string) reg.VecVirtual {
	v := YMM()
	VBROADCASTSS(Load(Param(name), XMM()), v)
	return v
}

func (w vectorWidth) load(m Mem) reg.VecVirtual {
	v := w.new()
	VMOVUPS(m, v)
	return v
}

// emitLoopEnd decrements count and jumps to label unless it is zero.
func emitLoopEnd(label string, count reg.Register) {
	DECQ(count)
	JNZ(LabelRef(label))
}

package value

import "math/big"

// An Operation is the way in which a symbolic value was computed from its operands.
type Operation uint8

// The operations. A comment lists the operands.
const (
	OtherOperation    Operation = iota // those that it depends on
	VariableOperation                  // the definition of a derived variable, or none
	AddOperation
	SubtractOperation
	MultiplyOperation
	DivideOperation
	MinOperation
	MaxOperation
	AbsOperation
	SelectOperation // condition, then, else
	InOperation     // the subject of Test
	CompareOperation
	IdentityOperation
	NotOperation
	AndOperation
	OrOperation
)

// An Expression is the last operation of a symbolic value. Unused operands are not symbolic.
type Expression struct {
	Operation Operation
	Operands  [3]Value
	Test      IntervalSet // of an InOperation
	Var       Var         // of a VariableOperation
	// Op identifies the function of the operands and Test. It is nil if that is unspecified.
	Op       *Op
	Relation Relation // of a CompareOperation
}

var operationsByOp = map[*Op]Operation{
	&varOp: VariableOperation, &addOp: AddOperation, &subOp: SubtractOperation, &mulOp: MultiplyOperation, &divOp: DivideOperation,
	&Min: MinOperation, &Max: MaxOperation, &Abs: AbsOperation, &selectOp: SelectOperation, &inOp: InOperation,
	&identityOp: IdentityOperation, &notOp: NotOperation, &andOp: AndOperation, &orOp: OrOperation,
}

// Decompose returns the expression of v, which must be symbolic.
func (v Value) Decompose() Expression {
	node := v.node()
	for relation := range relationOps {
		if node.op == &relationOps[relation] {
			return Expression{Operation: CompareOperation, Operands: node.args, Relation: Relation(relation), Op: node.op}
		}
	}
	return Expression{Operation: operationsByOp[node.op], Operands: node.args, Test: node.test, Var: node.variable, Op: node.op}
}

// FromRat returns x, which is exact unless it is longer than MaxBits. It shares the digits of x.
func FromRat(x *big.Rat) Value { return fromBigInts(x.Num(), x.Denom()) }

// ToRat returns the number v as a new fraction. That of a float is its exact binary value.
func (v Value) ToRat() *big.Rat {
	switch {
	case v.d == 1:
		return new(big.Rat).SetInt64(v.n)
	case v.d > 1:
		return big.NewRat(v.n, v.d)
	case v.d == tagFloat:
		return new(big.Rat).SetFloat64(v.Float64())
	}
	return new(big.Rat).SetFrac(v.toBigInts())
}

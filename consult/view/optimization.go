package view

// A Solution is the result of an optimization.
type Solution struct {
	Headline   string
	IsFeasible bool
	// Values holds the objective, the decision variables and the other decided goals.
	Values Fields
	// Constraints says how tight each constraint is or, without a feasible solution, which fail.
	Constraints []string
	// RunnersUp holds the objective and the decision variables of the next best solutions.
	RunnersUp []Fields
}

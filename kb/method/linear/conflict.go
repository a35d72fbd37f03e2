package linear

import "slices"

// A Conflict is a set of rows that cannot all be met within the bounds of the columns.
type Conflict struct {
	Rows []int
	// IsMinimal is true if the rows can be met once any one of them is removed.
	IsMinimal bool
}

// minimizeConflict removes each of rows, a conflict in program, without which the rest still conflict.
func minimizeConflict(program *Program, rows []int, onIteration func() bool) Conflict {
	isDefinition := func(row int) bool { return program.Rows[row].IsDefinition }
	definitions := slices.DeleteFunc(listRows(program), func(row int) bool { return !isDefinition(row) })
	conflict := Conflict{Rows: slices.DeleteFunc(rows, isDefinition), IsMinimal: true}
	for _, row := range slices.Backward(slices.Clone(conflict.Rows)) {
		index := slices.Index(conflict.Rows, row)
		if index < 0 {
			continue
		}
		if !onIteration() {
			conflict.IsMinimal = false
			break
		}
		others := slices.Concat(conflict.Rows[:index], conflict.Rows[index+1:], definitions)
		trial := newSearch(extractRows(program, others), onIteration)
		trial.solve(nil)
		switch trial.solution.Status {
		case Infeasible: // its certificate may need fewer rows still
			conflict.Rows = nil
			for _, i := range trial.solution.Conflict.Rows {
				conflict.Rows = append(conflict.Rows, others[i])
			}
			conflict.Rows = slices.DeleteFunc(conflict.Rows, isDefinition)
		case Unknown:
			conflict.IsMinimal = false
		case Optimal, Feasible, Unbounded:
		}
	}
	return conflict
}

// extractRows returns the program of only rows and their columns, with no costs.
func extractRows(program *Program, rows []int) *Program {
	extract, newIndexes := &Program{Offset: zero}, map[int]int{}
	for _, row := range rows {
		terms := slices.Clone(program.Rows[row].Terms)
		for i, term := range terms {
			if _, isAdded := newIndexes[term.Index]; !isAdded {
				newIndexes[term.Index] = len(extract.Columns)
				column := program.Columns[term.Index]
				column.Cost = zero
				extract.Columns = append(extract.Columns, column)
			}
			terms[i].Index = newIndexes[term.Index]
		}
		extract.Rows = append(extract.Rows, Row{Bounds: program.Rows[row].Bounds, Terms: terms})
	}
	return extract
}

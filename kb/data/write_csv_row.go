package data

// AppendCSVRow appends cells to out as one line of comma-separated values.
func AppendCSVRow(out []byte, cells []Cell) []byte {
	dialect := csvDialect{}.forInput(&Table{})
	for i, cell := range cells {
		if i > 0 {
			out = append(out, dialect.delimiter)
		}
		out = appendCell(dialect, out, cell.Text, cell.Kind)
	}
	return append(out, '\n')
}

package view

// A Mapping shows how a data file is read: the field of each column, and the file's settings.
type Mapping struct {
	FileName string
	// Columns is empty until the sheet and the encoding allow a header to be read.
	Columns  []MappedColumn
	Settings []MappingSetting
	Fields   []MappedField
	// Problem is nil if the file can be read. Status then says how much of it was checked.
	Problem *MappingProblem
	Status  string
	// IsRemembered is true if the choices started from those remembered for the file's layout.
	IsRemembered bool
	// Warnings say why any remembered choices were not applied.
	Warnings []string
}

// A MappedColumn is one column of a file.
type MappedColumn struct {
	Letter, Header string
	// Samples holds the first few distinct cells that are not blank.
	Samples []string
	// Field is the label of the column's fact, with any chosen unit, or "" if it is not used.
	Field string
	// AcceptsUnit is true if the fact is a number.
	AcceptsUnit bool
}

// A MappedField is a fact that a column can answer.
type MappedField struct {
	Label string
	// Letter is that of the field's column, or "" if it has none.
	Letter     string
	IsRequired bool
}

// A MappingOptionKind says what a MappingOption controls.
type MappingOptionKind uint8

// The kinds of option. The first two belong to a column, and the others to the file.
const (
	FieldOption MappingOptionKind = iota
	UnitOption
	SheetOption
	EncodingOption
	DecimalMarkOption
	DateOrderOption
)

// A MappingOption identifies one thing that the user can choose.
type MappingOption struct {
	Kind MappingOptionKind
	// ColumnIndex applies to FieldOption and UnitOption.
	ColumnIndex int
}

// A MappingSetting is an option of the whole file, with its current choice.
type MappingSetting struct {
	Kind   MappingOptionKind
	Title  string
	Choice MappingChoice
}

// A MappingProblem is the reason that a file cannot be read.
type MappingProblem struct {
	Text string
	// ColumnIndex is that of the column that causes the problem, or -1.
	ColumnIndex int
	// Option is the one most likely to settle the problem.
	Option MappingOption
}

// A MappingChoice is one value of a MappingOption.
type MappingChoice struct {
	// Value identifies the choice. It is "" for "not used" and for "automatic".
	Value string
	Label string
	// Detail shows the effect of the choice, such as "1.200 → 1200", or is "".
	Detail string
}

// A MappingChoiceList holds the values of one MappingOption.
type MappingChoiceList struct {
	Prompt string
	// Samples holds cells of the option's column, if it has one.
	Samples []string
	Choices []MappingChoice
	// DefaultIndex is the index of the current choice, or else of the most likely one.
	DefaultIndex int
}

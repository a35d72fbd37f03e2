package method

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"idss/kb/catalog"
)

// A Setting is a named option of a method, bound to a field of its configuration. Knowledge files,
// --option and the live screen all use it, so each option is declared once.
type Setting struct {
	Name        string
	Description catalog.Message // one line
	Choices     []string        // the allowed values of an enumerated setting
	Get         func() string
	// Set parses text into the field. On failure it returns a SettingError and leaves the field
	// unchanged.
	Set func(text string) error
}

// A SettingError describes the values that a setting accepts. Its message is meant to follow the
// setting's name.
type SettingError struct{ Constraint catalog.Message }

func (e SettingError) Error() string { return e.Constraint.English() }

// BindInt returns a Setting that stores an integer in [lo, hi] in field.
func BindInt[T int | int64](field *T, name string, lo, hi T, description catalog.Message) Setting {
	return Setting{
		Name: name, Description: description,
		Get: func() string { return strconv.FormatInt(int64(*field), 10) },
		Set: func(text string) error {
			n, err := strconv.ParseInt(text, 10, 64)
			if err != nil || n < int64(lo) || n > int64(hi) {
				return SettingError{catalog.ExpectInteger.Fill(lo, hi)}
			}
			*field = T(n)
			return nil
		},
	}
}

// BindFloat returns a Setting that stores a finite number in [lo, hi] in field. The bounds may be
// infinite.
func BindFloat(field *float64, name string, lo, hi float64, description catalog.Message) Setting {
	return Setting{
		Name: name, Description: description,
		Get: func() string { return strconv.FormatFloat(*field, 'g', -1, 64) },
		Set: func(text string) error {
			x, err := strconv.ParseFloat(text, 64)
			switch {
			case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
				return SettingError{catalog.ExpectNumber}
			case x < lo || x > hi:
				return SettingError{catalog.ExpectRange.Fill(lo, hi)}
			}
			*field = x
			return nil
		},
	}
}

// BindChoice returns a Setting that stores one of choices in field.
func BindChoice[T ~string](field *T, name string, choices []T, description catalog.Message) Setting {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = string(c)
	}
	return Setting{
		Name: name, Description: description, Choices: names,
		Get: func() string { return string(*field) },
		Set: func(text string) error {
			if !slices.Contains(names, text) {
				return SettingError{catalog.ExpectChoice.Fill(strings.Join(names, ", "))}
			}
			*field = T(text)
			return nil
		},
	}
}

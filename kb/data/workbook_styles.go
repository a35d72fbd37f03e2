package data

import "idss/kb/data/numfmt"

// readStyles fills b.formats from part, which is "" if the workbook has no styles.
func (b *workbook) readStyles(part string) error {
	if part == "" {
		return nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	styles, err := decodePart[struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}](b, part)
	customFormats := map[int]numfmt.Format{}
	for _, custom := range styles.Custom {
		customFormats[custom.ID] = numfmt.Parse(custom.Code)
	}
	for _, cell := range styles.Cells {
		parsed, isCustom := customFormats[cell.ID]
		if !isCustom {
			parsed = numfmt.GetBuiltIn(cell.ID)
		}
		b.formats = append(b.formats, parsed)
	}
	numfmt.ApplyMixedCurrencies(b.formats)
	return err
}

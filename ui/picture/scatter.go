package picture

import (
	"idss/consult/view"
	"idss/ui/chart"
)

type scatterPicture struct {
	Context
	scatter view.Scatter
}

func (scatterPicture) Measure(int) Size {
	return Size{MinWidth: 22, MinHeight: 7, PreferredWidth: 40, PreferredHeight: 13, IsElastic: true}
}

func (p scatterPicture) Draw(width, height int) string {
	return chart.Scatter(p.Theme, p.scatter, width, height)
}

// Command bench benchmarks idss and comparable tools, its peers, in one run on one machine.
//
//	go run .             all topics
//	go run . decide      the named topics
//	go run . -keep /tmp/inputs -only ledger scale
//
// A peer that is not installed is skipped, and reported as such. docs/performance.md
// lists the peers and explains each workload.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/sys/cpu"

	_ "idss/consult/job/builtin" // registers the job kinds
)

// topics maps a topic name to its benchmark. Each file registers its topic in an init function.
var topics = map[string]func(*harness){}

var (
	onlyPattern    = flag.String("only", "", "run only the scale and limits benchmarks that match `pattern`")
	keepDirectory  = flag.String("keep", "", "keep the inputs generated for scale and limits in `directory`")
	timeoutSeconds = flag.Int("timeout", 20, "kill an idss process after this many `seconds` of CPU time")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(topics))
	}
	for _, name := range names {
		if topics[name] == nil {
			log.Fatalf("unknown topic %q; expected one of %s", name, strings.Join(slices.Sorted(maps.Keys(topics)), ", "))
		}
	}
	h := &harness{dir: must(os.MkdirTemp("", "idss-bench")), filter: must(regexp.Compile(*onlyPattern))}
	defer os.RemoveAll(h.dir)
	h.inputDirectory = must(filepath.Abs(cmp.Or(*keepDirectory, h.dir)))
	check(os.Setenv("IDSS_HOME", h.getPath("home")))
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		// Some NumPy builds use BLIS, which falls back to unoptimized C on a CPU that it does not recognize.
		check(os.Setenv("BLIS_ARCH_TYPE", cmp.Or(os.Getenv("BLIS_ARCH_TYPE"), "haswell")))
	}
	for _, name := range names {
		h.out = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Printf("\n%s\n", name)
		topics[name](h)
		check(h.out.Flush())
	}
}

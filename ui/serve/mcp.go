package serve

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"

	"idss/consult/service"
)

// mcpInstructions tell an agent how to conduct an interview.
const mcpInstructions = `These tools decide cases exactly, by rules that an expert wrote. Choose a base with list_bases.
Call run with every answer that the user has given so far. While its status is "asking", put its question to the user, and call run again with all the answers.
Give each answer under its question's path, as a number in the question's unit. A percentage is a fraction: for 4%, pass 0.04 or "4%".
Never guess an answer: pass null if the user does not know. Report the goals as they are returned, with any defaults, and use explain to say why.`

// RunMCP serves config.Registry to one client on input and output, until input ends or ctx is done.
// version is that of the program.
func RunMCP(ctx context.Context, input io.Reader, output io.Writer, config Config, version string) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "idss", Version: version}, &mcp.ServerOptions{Instructions: mcpInstructions})
	tools := mcpTools{config, server, semaphore.NewWeighted(maxActiveToolCalls)}
	base, lang := newEnumSchema("The name of the base.", config.Registry.Names...), newLanguageSchema()
	tools.addTool("list_bases", "List the knowledge bases, with what each decides.", newSchema("object", "").withOptional("lang", lang), tools.listBases)
	tools.addTool("describe_base", "List a base's goals and all its questions, with their types and choices.",
		newSchema("object", "").withRequired("base", base).withOptional("lang", lang), tools.describeBase)
	tools.addTool("run", "Decide a case from the answers so far. It keeps no state. The result has the goals, or else the next question that matters.",
		newRequestSchema(newSchema("object", answersDescription)).withRequired("base", base), tools.runBase)
	ctx, cancel := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer cancel()
	watcher.Go(func() { watchFiles(ctx, config) })
	return server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(input), Writer: nopWriteCloser{output}, MaxLineLength: maxBodyBytes})
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }

// mcpTools handles the calls of every tool.
type mcpTools struct {
	Config
	server *mcp.Server
	// callSlots makes further calls wait, since the one client is not competing with other users.
	callSlots *semaphore.Weighted
}

const maxActiveToolCalls = 16

// A toolHandler returns the result of a tool as JSON.
type toolHandler func(context.Context, service.Request) ([]byte, error)

// addTool adds a tool that takes the properties of arguments. It reads them as raw JSON, because the SDK's typed
// tools round numbers.
func (t mcpTools) addTool(name, description string, arguments *schema, handler toolHandler) {
	tool := &mcp.Tool{Name: name, Description: description, InputSchema: arguments, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
	t.server.AddTool(tool, func(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		rawArguments := call.Params.Arguments
		if string(rawArguments) == "null" {
			rawArguments = nil
		}
		var body []byte
		request, err := service.DecodeRequest(t.Printer, rawArguments, arguments.Properties.ListNames()...)
		if err == nil {
			body, err = t.handleWithLimits(ctx, request, handler)
		}
		if err != nil {
			body = encodeFailure(t.convertError(request.Printer, err))
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(body)}}, StructuredContent: json.RawMessage(body), IsError: err != nil}, nil
	})
}

// handleWithLimits calls handler once it has a slot, with the timeout of a request.
func (t mcpTools) handleWithLimits(ctx context.Context, request service.Request, handler toolHandler) (body []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	if err := t.callSlots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.callSlots.Release(1)
	defer service.RecoverPanic(t.Logger, func() { err = service.NewInternalError(request.Printer, "panic") })
	return handler(ctx, request)
}

func (t mcpTools) listBases(_ context.Context, request service.Request) ([]byte, error) {
	return encodeJSON(t.Registry.Summarize(request.Printer), nil)
}

func (t mcpTools) describeBase(_ context.Context, request service.Request) ([]byte, error) {
	return encodeJSON(t.Registry.Describe(request))
}

func (t mcpTools) runBase(ctx context.Context, request service.Request) ([]byte, error) {
	return encodeJSON(t.Registry.Run(ctx, request))
}

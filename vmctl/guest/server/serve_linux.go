package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hashicorp/yamux"

	"deskstudio/vmctl/guest/wire"
)

type server struct {
	screen   *Screen
	lister   lister
	launches launches
}

// Serve answers calls until the stream is closed or the context ends. With no screen it serves files and commands only.
func Serve(ctx context.Context, stream io.ReadWriteCloser, screen *Screen) error {
	session, err := yamux.Server(stream, wire.Multiplexing())
	if err != nil {
		return err
	}
	defer session.Close()
	s := &server{screen: screen}
	for {
		call, err := session.AcceptStreamWithContext(ctx)
		if err != nil {
			return context.Cause(ctx)
		}
		go s.answer(ctx, call)
	}
}

func (s *server) answer(ctx context.Context, call *yamux.Stream) {
	defer call.Close()
	var request wire.Request
	if wire.ReadMessage(call, &request) != nil {
		return
	}
	in, out := &wire.BodyReader{From: call}, wire.BodyWriter{To: call}
	var response wire.Response
	var err error
	if request.Op == wire.Put {
		err = put(request.Path, request.Mode, in)
	}
	if _, cut := io.Copy(io.Discard, in); cut != nil {
		return
	}
	if request.Op != wire.Put {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		go func() {
			_, _ = call.Read(make([]byte, 1)) // the caller sends no more, so this returns when it hangs up
			cancel()
			_ = call.SetWriteDeadline(time.Now())
		}()
		response, err = s.do(ctx, request, out)
	}
	if err != nil {
		response = wire.Response{Fault: wire.FaultOf(err)}
	}
	if out.End() != nil {
		return
	}
	if err := wire.WriteMessage(call, response); err != nil {
		_ = wire.WriteMessage(call, wire.Response{Fault: wire.FaultOf(err)}) // reaches the caller if it was only too long
	}
}

func (s *server) do(ctx context.Context, request wire.Request, out io.Writer) (response wire.Response, err error) {
	switch request.Op {
	case wire.Hello:
		response.Version = wire.Version
	case wire.Get:
		err = get(request.Path, out)
	case wire.Mkdir:
		err = mkdir(request.Path, request.Mode)
	case wire.Symlink:
		err = symlink(request.Path, request.Text)
	case wire.Remove:
		err = remove(request.Path)
	case wire.List:
		response.Entries, err = s.lister.list(ctx, request.Extent)
	case wire.Run:
		response.Reading, err = run(ctx, request.Command)
	case wire.Launch:
		response.ID, err = s.launches.start(request.Command)
	case wire.AwaitLaunched:
		response.Reading, err = s.launches.await(ctx, request.ID)
	case wire.Processes:
		response.Processes, err = processes()
	default:
		if s.screen == nil {
			return response, fmt.Errorf("%w: %s, on a desktop that has no screen", errors.ErrUnsupported, request.Op)
		}
		return s.screen.do(ctx, request)
	}
	return response, err
}

package server

import (
	"context"
	"errors"
	"io"
	"net"
	"os"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/guest/x11"
)

// ServeScreenCalls serves a screen that is already running, on a socket: each connection is one request and its
// response, with no bodies. It ends when the screen has gone.
func ServeScreenCalls(socket string) error {
	display, err := x11.Open()
	if err != nil {
		return err
	}
	_ = os.Remove(socket) // left by a helper that was killed
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	s := &server{screen: NewScreen(display)}
	for {
		call, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			if errors.Is(s.answerScreenCall(call), vmctl.ErrLost) {
				_ = listener.Close()
			}
		}()
	}
}

func (s *server) answerScreenCall(call net.Conn) error {
	defer call.Close()
	var request wire.Request
	if err := wire.ReadMessage(call, &request); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = call.Read(make([]byte, 1)) // returns when the caller hangs up
		cancel()
	}()
	response, err := s.do(ctx, request, io.Discard)
	if err != nil {
		response = wire.Response{Fault: wire.FaultOf(err)}
	}
	return errors.Join(err, wire.WriteMessage(call, response))
}

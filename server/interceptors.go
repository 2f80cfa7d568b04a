package server

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/logging"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/recovery"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/validator"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/stemma-nlp/stemma/internal/batch"
)

// interceptors chains logging, recovery and validation, outermost first.
func interceptors(logger *slog.Logger) []grpc.ServerOption {
	log := logging.LoggerFunc(func(ctx context.Context, level logging.Level, message string, fields ...any) {
		// Probes and reflection would drown the rest.
		if method, _ := grpc.Method(ctx); strings.HasPrefix(method, "/grpc.") {
			level = logging.LevelDebug
		}
		logger.Log(ctx, slog.Level(level), message, fields...)
	})
	logOptions := []logging.Option{
		logging.WithLogOnEvents(logging.FinishCall),
		logging.WithDisableLoggingFields(logging.SystemTag[0], logging.ComponentFieldKey, logging.MethodTypeFieldKey),
	}
	onPanic := recovery.WithRecoveryHandler(func(value any) error {
		p := batch.Recovered(value)
		logger.Error("panic", "cause", panicCause(p.Value), "stack", string(p.Stack))
		return status.Error(codes.Internal, "the server met a fault of its own; its log has the details")
	})
	return []grpc.ServerOption{
		grpc.ChainUnaryInterceptor(
			logging.UnaryServerInterceptor(log, logOptions...), recovery.UnaryServerInterceptor(onPanic), validator.UnaryServerInterceptor()),
		grpc.ChainStreamInterceptor(
			logging.StreamServerInterceptor(log, logOptions...), recovery.StreamServerInterceptor(onPanic), validator.StreamServerInterceptor()),
	}
}

// panicCause describes a panic's value without quoting it, as it may hold a
// user's word. The runtime's own errors never do.
func panicCause(value any) string {
	if err, ok := value.(runtime.Error); ok {
		return err.Error()
	}
	return fmt.Sprintf("a value of type %T", value)
}

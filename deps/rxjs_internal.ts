export { dateTimestampProvider } from "npm:rxjs@7.8.2/internal/scheduler/dateTimestampProvider";
export { intervalProvider } from "npm:rxjs@7.8.2/internal/scheduler/intervalProvider";
export { timeoutProvider } from "npm:rxjs@7.8.2/internal/scheduler/timeoutProvider";
export { animationFrameProvider } from "npm:rxjs@7.8.2/internal/scheduler/animationFrameProvider";
export { performanceTimestampProvider } from "npm:rxjs@7.8.2/internal/scheduler/performanceTimestampProvider";
export { createOperatorSubscriber } from "npm:rxjs@7.8.2/internal/operators/OperatorSubscriber";

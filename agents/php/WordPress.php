<?php

declare(strict_types=1);

namespace AugurAgent;

/** Appends a comment to each statement, through WordPress's `query` filter. */
final class WordPress
{
    /** The server would keep a comment in a view or a stored program. */
    private const DEFINITION = '~^\s*(create|alter)\b~i';

    private static string $requestId;
    private static bool $hasComplained = false;

    /** WordPress adopts the filters that it finds in this global, before its first statement. */
    public static function install(): void
    {
        if (getenv('AUGUR_PORT')) {
            self::$requestId = bin2hex(random_bytes(8));
            $filter = ['function' => self::class . '::label', 'accepted_args' => 1];
            $GLOBALS['wp_filter']['query'][PHP_INT_MAX][] = $filter;
        }
    }

    /**
     * @param mixed $sql another filter may have made it anything
     * @return mixed
     */
    public static function label($sql)
    {
        try {
            $trace = debug_backtrace(DEBUG_BACKTRACE_PROVIDE_OBJECT | DEBUG_BACKTRACE_IGNORE_ARGS);
            if (!is_string($sql) || $sql === '' || preg_match(self::DEFINITION, $sql) || !self::isToProxy($trace)) {
                return $sql;
            }
            // Installing a site is set-up, and not the work of a visitor.
            $comment = defined('WP_INSTALLING') ? ' augur:fixture ' : self::comment($trace);
            // After a semicolon, the comment would be a statement of its own.
            return $comment === '' ? $sql : rtrim($sql, "; \t\r\n") . " /*$comment*/";
        } catch (\Throwable $failure) {
            if (!self::$hasComplained) {
                self::$hasComplained = true;
                error_log('augur: the PHP agent failed with ' . get_class($failure) . '; the tests run on');
            }
            return $sql;
        }
    }

    /** @param list<array<string, mixed>> $trace */
    private static function isToProxy(array $trace): bool
    {
        foreach ($trace as $call) {
            if (($call['object'] ?? null) instanceof \wpdb) {
                [$host, $port, $socket] = $call['object']->parse_db_host($call['object']->dbhost) ?: ['', 0, ''];
                return !$socket
                    && in_array($host, [getenv('AUGUR_HOST'), '127.0.0.1'], true)
                    && (string) ($port ?? ini_get('mysqli.default_port')) === getenv('AUGUR_PORT');
            }
        }
        return false;
    }

    /** @param list<array<string, mixed>> $trace */
    private static function comment(array $trace): string
    {
        // A script on the command line, such as PHPUnit, may do the work of many requests.
        $pairs = PHP_SAPI === 'cli' ? [] : ['request_id' => self::$requestId, 'route' => self::route()];
        $pairs['augur_frames'] = implode('|', Stack::projectCalls($trace));
        $written = [];
        foreach (array_filter($pairs) as $key => $value) {
            $written[] = "$key='" . rawurlencode($value) . "'";
        }
        return implode(',', $written);
    }

    /** The path and the parameter that chooses the code, without what may be a key or a token. */
    private static function route(): string
    {
        $route = explode('?', $_SERVER['REQUEST_URI'] ?? '', 2)[0];
        foreach (['rest_route', 'action', 'wc-ajax'] as $key) {
            $value = $_GET[$key] ?? $_POST[$key] ?? null;
            if (is_string($value)) {
                $route .= "?$key=$value";
                break;
            }
        }
        $template = preg_replace('~(?<=[/=])(?!([a-z][a-z._-]{0,31}|v\d)([/?]|$))[^/?]+~', '{id}', $route);
        return ($_SERVER['REQUEST_METHOD'] ?? '') . ' ' . $template;
    }
}

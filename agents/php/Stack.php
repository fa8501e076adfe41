<?php

declare(strict_types=1);

namespace AugurAgent;

/** Finds the project's own frames on the stack. */
final class Stack
{
    private const MOST_FRAMES = 12;
    private const PLUMBING = '~(^|/)(vendor/|wp-includes/(class-wpdb|wp-db|class-wp-hook|plugin)\.php$)~';
    private const CORE = '~^(?!.*wp-content/)(.*/)?(wp-includes/|wp-admin/|(wp-[\w-]+|index)\.php$)~';

    /**
     * Innermost first, as PATH:LINE:METHOD. WordPress's own code counts only if no other is there.
     *
     * @param list<array<string, mixed>> $trace as debug_backtrace gives it
     * @return list<string>
     */
    public static function projectCalls(array $trace): array
    {
        static $root = null;
        $root ??= realpath(getenv('AUGUR_ROOT') ?: '.') . DIRECTORY_SEPARATOR;
        $own = [];
        $core = [];
        foreach ($trace as $index => $call) {
            $file = $call['file'] ?? '';
            $path = strtr(substr($file, strlen($root)) ?: '', '\\', '/');
            if (strpos($file, $root) !== 0 || preg_match(self::PLUMBING, $path)) {
                continue;
            }
            // An entry holds the place of a call, and the next entry the function in which that lies.
            $frame = "$path:{$call['line']}:" . self::method($trace[$index + 1] ?? []);
            if (preg_match(self::CORE, $path)) {
                $core[] = $frame;
            } else {
                $own[] = $frame;
            }
        }
        return array_slice($own ?: $core, 0, self::MOST_FRAMES);
    }

    /** @param array<string, mixed> $call */
    private static function method(array $call): string
    {
        $function = $call['function'] ?? '';
        if (preg_match('~^(require|include)(_once)?$|\{closure~', $function)) {
            return '';
        }
        return (isset($call['class']) ? explode("\0", $call['class'])[0] . '::' : '') . $function;
    }
}

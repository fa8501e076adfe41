<?php

declare(strict_types=1);

namespace AugurAgent;

/** PHP has one auto_prepend_file, and the agent's has taken the place of the user's. */
final class Settings
{
    /** The file that PHP would have run first without the agent, or an empty string. */
    public static function hiddenPrependFile(): string
    {
        $hidden = '';
        foreach ([(string) php_ini_loaded_file(), ...explode(",\n", (string) php_ini_scanned_files())] as $name) {
            $file = trim($name);
            if (is_readable($file) && basename($file) !== 'augur.ini') {
                $hidden = (parse_ini_file($file) ?: [])['auto_prepend_file'] ?? $hidden;
            }
        }
        return $hidden;
    }
}

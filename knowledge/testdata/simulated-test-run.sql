-- Makes data/simulated-test-run.db. In the folder knowledge:
--   rm data/simulated-test-run.db; sqlite3 data/simulated-test-run.db < testdata/simulated-test-run.sql
pragma page_size = 1024;

create table devices (name text primary key, kind text, quantity text, low real, high real, fed_by text);
create table readings (device text, sample integer, value real);
create table link_log (device text, frames integer, crc_errors integer, timeouts integer);
create table self_tests (device text, item text, passed integer);

insert into devices values
  ('LINK-A', 'link',       'Round trip, ms',  null, 20,   null),
  ('LINK-B', 'link',       'Round trip, ms',  null, 20,   null),
  ('PCU-1',  'controller', 'Bus, V',          27.5, 28.5, null),
  ('PCU-2',  'controller', 'Bus, V',          27.5, 28.5, null),
  ('K1',     'relay',      'Contacts, mΩ',    null, 50,   'PCU-2'),
  ('K2',     'relay',      'Contacts, mΩ',    null, 50,   'PCU-2'),
  ('CT1',    'sensor',     'Current, A',      9.7,  10.3, 'PCU-1'),
  ('RT1',    'sensor',     'Temperature, °C', 38,   42,   'PCU-2'),
  ('C1',     'capacitor',  'Capacitance, µF', 450,  490,  'PCU-2');

insert into link_log values ('LINK-A', 12000, 84, 3), ('LINK-B', 12000, 1, 0);
insert into self_tests values ('PCU-1', 'memory', 1), ('PCU-1', 'ADC', 1), ('PCU-2', 'memory', 1), ('PCU-2', 'ADC', 1);

-- Each curve is a level, noise and its planted fault. The noise is the sum of three
-- uniform numbers from Park and Miller's generator, scaled to a deviation of 1.
with recursive
  curves(device, seed, level, noise) as (values
    ('LINK-A', 104729, 12, 0.5), ('LINK-B', 1299709, 12, 0.5), ('PCU-1', 15485863, 28, 0.04),
    ('PCU-2', 32455882, 28, 0.08), ('K1', 49979687, 35, 0.8), ('K2', 67871006, 35, 1.5),
    ('CT1', 86028121, 10, 0.02), ('RT1', 122949823, 40, 0.2), ('C1', 141657017, 470, 2.5)),
  draws(device, i, x) as (
    select device, 0, seed * 48271 % 2147483647 from curves
    union all select device, i + 1, x * 48271 % 2147483647 from draws where i < 179),
  noises(device, t, z) as (
    select device, i / 3 + 1, 2 * (sum(x) / 2147483647.0 - 1.5) from draws group by 1, 2)
insert into readings
select device, t, round(level + noise * z + case
    when device = 'LINK-A' and t in (27, 41, 52) then 11                  -- spikes: interference
    when device = 'PCU-1' and t > 20 then 0.6 * sin(2 * pi() * t / 10)    -- oscillation: the regulator
    when device = 'CT1' and t > 20 then 0.2 * sin(2 * pi() * t / 10)      -- which CT1 follows
    when device = 'K1' and t > 20 then 0.5 * (t - 20)                     -- drift: worn contacts
    when device = 'RT1' and t > 35 then 2.5                               -- step: lost calibration
    else 0 end, 2)
from noises join curves using (device) order by device, t;

-- Two readings were lost.
update readings set value = null where device = 'C1' and sample in (44, 45);

-- Channels that are not among the devices, for the base's own tests.
insert into link_log values ('TEST-GARBLED', 100, 90, 0), ('TEST-LATE', 100, 0, 5);
insert into self_tests values ('TEST-SHORT', 'memory', 1), ('TEST-SHORT', 'ADC', 0);
insert into readings select 'TEST-SHORT', sample, value from readings where device = 'PCU-2' and sample <= 5;
insert into readings select 'TEST-SAWTOOTH', sample, sample % 2 from readings where device = 'PCU-2';

-- Each of these channels is a function of the sample number t and of the noise e of PCU-2, whose deviation is 0.08.
create temp view noise as select sample as t, value - 28 as e from readings where device = 'PCU-2';
insert into readings select 'TEST-ZERO', t, 0 from noise;
insert into readings select 'TEST-CONSTANT', t, 12.5 from noise;
insert into readings select 'TEST-DIES', t, iif(t > 30, 0, round(5 + e, 3)) from noise;
insert into readings select 'TEST-FADES', t, round(iif(t > 30, 0, 50) + e, 3) from noise;
insert into readings select 'TEST-FREEZES', t, iif(t > 30, 5, round(5 + e, 3)) from noise;
insert into readings select 'TEST-CLIPPED', t, min(round(5 + e, 3), 5) from noise;
insert into readings select 'TEST-NOISY', t, round(5 + e * iif(t > 30, 6, 1), 3) from noise;
insert into readings select 'TEST-COARSE', t, round((5 + e) / 0.3) * 0.3 from noise;
insert into readings select 'TEST-STATE', t, t / 20 % 2 from noise;
insert into readings select 'TEST-RAMP', t, round(10 + (t - 1) / 5.9 + e, 3) from noise;
insert into readings select 'TEST-BENDS', t, round(10 + t / 5.9 + max(t - 30, 0) / 55.0 + e, 3) from noise;
insert into readings select 'TEST-CHARGE', t, round(28 * (1 - exp(-(t - 1) / 10.0)) + e, 3) from noise;
insert into readings select 'TEST-PULSE', t, round(iif(t between 27 and 34, 5.4, 5) + e, 3) from noise;
insert into readings select 'TEST-SPARSE', t, round(5 + e, 3) from noise where t not between 11 and 50;
insert into readings values ('TEST-TWICE', 1, 5), ('TEST-TWICE ', 2, 5);
insert into readings select 'TEST-BAD-LOG', t, round(5 + e, 3) from noise;
insert into link_log values ('TEST-BAD-LOG', 100, 0, 'many');
insert into link_log values ('TEST-DOWN', 1000, 0, 1000);

create table reference_traces (trace text, sample integer, value real);
insert into reference_traces values ('ramp', 1, 10), ('ramp', 60, 20);
insert into reference_traces select 'state', t, t / 20 % 2 from noise;
